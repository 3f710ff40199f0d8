package io.seckill.console.zones;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Invalid;
import io.seckill.console.text.Messages;
import io.seckill.model.Pasted;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.CountryCodes;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Countries, as a merchant types and reads them. */
final class Places {

    private static final List<String> EU = List.of(
            "AT", "BE", "BG", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GR", "HR", "HU", "IE", "IT", "LT", "LU",
            "LV", "MT", "NL", "PL", "PT", "RO", "SE", "SI", "SK");

    private static final Pattern SEPARATOR = Pattern.compile("[,;，、；\\n]");

    private Places() {}

    /** Codes and names, in English or in the console's language. EU stands for its members. */
    static List<String> countries(String typed) {
        return split(typed).stream()
                .flatMap(word ->
                        word.equalsIgnoreCase("EU") || word.equals("欧盟") ? EU.stream() : Stream.of(country(word)))
                .distinct()
                .toList();
    }

    static String country(String typed) {
        String word = typed.equalsIgnoreCase("UK") ? "GB" : typed;
        return CountryCodes.ALL.stream()
                .filter(code -> word.equalsIgnoreCase(code)
                        || word.equalsIgnoreCase(name(code))
                        || word.equalsIgnoreCase(Locale.of("", code).getDisplayCountry(Locale.ENGLISH)))
                .findFirst()
                .orElseThrow(() -> new Invalid(tr("%s is not a country's name or code", typed)));
    }

    static List<String> split(String typed) {
        return SEPARATOR
                .splitAsStream(typed)
                .map(Pasted::visible)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    static String name(String code) {
        return Locale.of("", code).getDisplayCountry(Messages.locale());
    }

    static String describe(List<Area> areas) {
        return areas.isEmpty()
                ? tr("Everywhere else")
                : areas.stream().map(Places::describe).collect(Collectors.joining(", "));
    }

    private static String describe(Area area) {
        String parts = Stream.concat(
                        area.regions().stream(), area.postalCodes().stream().map(code -> code + "…"))
                .collect(Collectors.joining(", "));
        return name(area.country()) + (parts.isEmpty() ? "" : " (" + parts + ")");
    }
}
