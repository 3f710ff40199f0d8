package io.seckill.model.zone;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The countries that a parcel can be addressed to. */
public final class CountryCodes {

    /** Carriers serve Kosovo, Ascension and Tristan da Cunha under codes that ISO 3166 has not assigned. */
    public static final Set<String> ALL = Stream.concat(
                    Stream.of(Locale.getISOCountries()), Stream.of("XK", "AC", "TA"))
            .collect(Collectors.toUnmodifiableSet());

    private CountryCodes() {}
}
