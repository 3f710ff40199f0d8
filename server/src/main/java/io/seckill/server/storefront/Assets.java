package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Stands in for a build step. Each {@code "./name"} in a page or a script becomes an address that carries the hash of
 * that file, so a change to a file renames it and all that lead to it, and no other.
 */
final class Assets {
    private static final Pattern REFERENCE = Pattern.compile("\"\\./([\\w/.-]+)\"");
    private static final Pattern STATIC_IMPORT = Pattern.compile("from \"\\./([\\w/.-]+)\"");
    private static final Map<String, String> MEDIA_TYPES =
            Map.of(".js", "text/javascript; charset=utf-8", ".css", "text/css; charset=utf-8", ".svg", "image/svg+xml");

    private final Map<String, String> addresses = new HashMap<>();
    private final Map<String, Asset> byAddress = new TreeMap<>();
    private final Set<String> linking = new LinkedHashSet<>();

    /** The page that runs this script. It names every module that the script imports, so they load side by side. */
    Asset page(String script) {
        String preloads = imports(script, new LinkedHashSet<>()).stream()
                .map(module -> "<link rel=\"modulepreload\" href=\"./" + module + "\">")
                .collect(Collectors.joining("\n  "));
        String html = source("page.html").replace("{script}", script).replace("<!-- preloads -->", preloads);
        return new Asset("text/html; charset=utf-8", link(html).getBytes(UTF_8));
    }

    /** What the pages made so far lead to. */
    Map<String, Asset> byAddress() {
        return byAddress;
    }

    private static Set<String> imports(String script, Set<String> found) {
        STATIC_IMPORT.matcher(source(script)).results().forEach(match -> {
            if (found.add(match.group(1))) {
                imports(match.group(1), found);
            }
        });
        return found;
    }

    private String link(String text) {
        return REFERENCE.matcher(text).replaceAll(match -> '"' + address(match.group(1)) + '"');
    }

    private String address(String name) {
        String known = addresses.get(name);
        if (known != null) {
            return known;
        }
        if (!linking.add(name)) {
            throw new IllegalStateException(name + " cannot be hashed, because it leads back to itself: " + linking);
        }
        String extension = name.substring(name.lastIndexOf('.'));
        String content = name.startsWith("vendor/") ? source(name) : link(source(name));
        Asset asset = new Asset(requireNonNull(MEDIA_TYPES.get(extension), name), content.getBytes(UTF_8));
        String address = "/assets/" + name.substring(0, name.lastIndexOf('.') + 1) + asset.hash() + extension;
        linking.remove(name);
        addresses.put(name, address);
        byAddress.put(address, asset);
        return address;
    }

    static String source(String name) {
        if (name.equals("iso.js")) {
            return isoTables();
        }
        try (InputStream file = Assets.class.getResourceAsStream(name)) {
            return new String(requireNonNull(file, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The countries, and the currencies without two decimals. A browser's own table of decimals departs from ISO 4217,
     * and would show some prices 100 times too high.
     */
    private static String isoTables() {
        Map<String, Integer> digits = new TreeMap<>();
        for (Currency currency : Currency.getAvailableCurrencies()) {
            if (currency.getDefaultFractionDigits() != 2) {
                digits.put(currency.getCurrencyCode(), Math.max(0, currency.getDefaultFractionDigits()));
            }
        }
        return "export const minorDigits = " + Json.text(digits) + ";\nexport const countries = "
                + Json.text(Locale.getISOCountries()) + ";\n";
    }
}
