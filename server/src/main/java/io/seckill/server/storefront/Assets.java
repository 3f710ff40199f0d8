package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.zone.CountryCodes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in for a build step. Every address gets one page, with one script and one style sheet. Each {@code "./name"} in
 * the page or a script becomes an address that carries the hash of that file, so a change to a file renames it and all
 * that lead to it.
 */
final class Assets {
    static final String FOLDER = "/assets/";

    private static final String ENTRY = "main.js";

    /** A worker imports nothing, and is served as it is. */
    private static final String WORKER = ".worker.js";

    private static final String HTML = "text/html; charset=utf-8";
    private static final Pattern REFERENCE = Pattern.compile("\"\\./([\\w/.-]+)\"");
    private static final Pattern TITLE = Pattern.compile("<title>.*</title>");
    private static final Map<String, String> MEDIA_TYPES =
            Map.of(".js", "text/javascript; charset=utf-8", ".css", "text/css; charset=utf-8");

    private final Map<String, String> addresses = new HashMap<>();
    private final Map<String, Asset> byName = new HashMap<>();
    private final Bundle bundle = new Bundle(ENTRY, Assets::source);
    private final String html = link(source("page.html"));
    private final Asset page = new Asset(HTML, html.getBytes(UTF_8));

    Asset page() {
        return page;
    }

    Asset page(Preview preview) {
        return new Asset(
                HTML,
                TITLE.matcher(html)
                        .replaceFirst(Matcher.quoteReplacement(preview.html()))
                        .getBytes(UTF_8));
    }

    /** By its name in {@link #FOLDER}. */
    Optional<Asset> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    private String link(String text) {
        return REFERENCE.matcher(text).replaceAll(match -> '"' + address(match.group(1)) + '"');
    }

    private String address(String name) {
        if (name.endsWith(".svg")) {
            // An icon is smaller than the headers of a request for it.
            return "data:image/svg+xml;base64,"
                    + Base64.getEncoder().encodeToString(source(name).getBytes(UTF_8));
        }
        String known = addresses.get(name);
        if (known != null) {
            return known;
        }
        String content = switch (name) {
            case ENTRY -> link(bundle.script());
            case "all.css" -> Bundle.styles(source("base.css") + source("shop.css"));
            default -> name.startsWith(Bundle.VENDOR) || name.endsWith(WORKER) ? source(name) : link(bundle.part(name));
        };
        String extension = name.substring(name.lastIndexOf('.'));
        Asset asset = new Asset(requireNonNull(MEDIA_TYPES.get(extension), name), content.getBytes(UTF_8));
        String hashed = name.substring(name.lastIndexOf('/') + 1, name.lastIndexOf('.') + 1) + asset.hash() + extension;
        addresses.put(name, FOLDER + hashed);
        byName.put(hashed, asset);
        return FOLDER + hashed;
    }

    static String source(String name) {
        return switch (name) {
            case "core/currencies.js" -> moduleOf(minorDigits());
            case "delivery/countries.js" -> moduleOf(new TreeSet<>(CountryCodes.ALL));
            default -> resource(name);
        };
    }

    private static String resource(String name) {
        try (InputStream file = Assets.class.getResourceAsStream(name)) {
            return new String(requireNonNull(file, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String moduleOf(Object value) {
        return "export default " + Json.text(value) + ";\n";
    }

    /**
     * The currencies without two decimals. A browser's own table of decimals departs from ISO 4217, and would show some
     * prices 100 times too high.
     */
    private static Map<String, Integer> minorDigits() {
        Map<String, Integer> digits = new TreeMap<>();
        for (Currency currency : Currency.getAvailableCurrencies()) {
            if (currency.getDefaultFractionDigits() != 2) {
                digits.put(currency.getCurrencyCode(), Math.max(0, currency.getDefaultFractionDigits()));
            }
        }
        return digits;
    }
}
