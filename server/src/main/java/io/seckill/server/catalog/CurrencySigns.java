package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The signs that stand for a currency somewhere. Asking each of the JDK's locales takes seconds, so their answers are in
 * {@code currency-signs.tsv}, which the tests' {@code CurrencySignsTable} prints.
 */
final class CurrencySigns {
    /** Words that no locale has as a sign. A backslash is the byte that Windows shows as ¥ or ₩. */
    private static final Map<String, Set<String>> WRITTEN_BY_HAND = Map.of(
            "CNY", Set.of("元", "RMB"),
            "TWD", Set.of("元"),
            "JPY", Set.of("円", "\\"),
            "KRW", Set.of("원", "\\"),
            "VND", Set.of("đ"));

    private static final Map<String, List<String>> IN_LOCALES = load();

    private CurrencySigns() {}

    /** The sign must be in the form NFKC. */
    static boolean standsFor(String sign, Currency currency) {
        String code = currency.getCurrencyCode();
        return sign.equalsIgnoreCase(code)
                || IN_LOCALES.getOrDefault(code, List.of()).contains(sign)
                || WRITTEN_BY_HAND.getOrDefault(code, Set.of()).contains(sign);
    }

    private static Map<String, List<String>> load() {
        try (InputStream table = requireNonNull(CurrencySigns.class.getResourceAsStream("currency-signs.tsv"))) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> List.of(line.split("\t", -1)))
                    .collect(Collectors.toUnmodifiableMap(List::getFirst, line -> line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
