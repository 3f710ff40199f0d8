package io.seckill.server.zone;

import io.seckill.server.platform.Refusal;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The countries that a parcel can be addressed to. */
public final class Countries {

    /** Carriers serve Kosovo, Ascension and Tristan da Cunha under codes that ISO 3166 has not assigned. */
    private static final Set<String> CODES = Stream.concat(
                    Stream.of(Locale.getISOCountries()), Stream.of("XK", "AC", "TA"))
            .collect(Collectors.toUnmodifiableSet());

    private Countries() {}

    /** The code in capitals, or a refusal that names the field. */
    public static String require(String field, String typed) {
        String code = typed.toUpperCase(Locale.ROOT);
        if (!CODES.contains(code)) {
            throw Refusal.badField(field, "must be an ISO 3166 code, such as CN, US or GB");
        }
        return code;
    }
}
