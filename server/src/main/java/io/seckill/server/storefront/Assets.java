package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Stands in for a build step. All pages share one script and one style sheet. Each {@code "./name"} in a page or a
 * script becomes an address that carries the hash of that file, so a change to a file renames it and all that lead to it.
 */
final class Assets {
    private static final Pattern REFERENCE = Pattern.compile("\"\\./([\\w/.-]+)\"");
    private static final Map<String, String> MEDIA_TYPES =
            Map.of(".js", "text/javascript; charset=utf-8", ".css", "text/css; charset=utf-8");

    private final Map<String, String> addresses = new HashMap<>();
    private final Map<String, Asset> byAddress = new TreeMap<>();
    private final Map<String, Asset> pages = new TreeMap<>();
    private final Collection<String> scripts;

    /** Takes the script of each page, by the page's path. */
    Assets(Map<String, String> scriptsByPath) {
        scripts = scriptsByPath.values();
        String html = link(source("page.html"));
        scriptsByPath.forEach((path, script) -> pages.put(
                path,
                new Asset(
                        "text/html; charset=utf-8",
                        html.replace("{script}", script).getBytes(UTF_8))));
    }

    Map<String, Asset> pages() {
        return pages;
    }

    /** What the pages lead to. */
    Map<String, Asset> byAddress() {
        return byAddress;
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
            case "all.js" -> link(Bundle.of(scripts, Assets::source));
            case "all.css" -> Bundle.withoutComments(source("base.css") + source("shop.css"));
            default -> source(name);
        };
        String extension = name.substring(name.lastIndexOf('.'));
        Asset asset = new Asset(requireNonNull(MEDIA_TYPES.get(extension), name), content.getBytes(UTF_8));
        String address = "/assets/" + name.substring(0, name.lastIndexOf('.') + 1) + asset.hash() + extension;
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
