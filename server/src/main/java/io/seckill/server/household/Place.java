package io.seckill.server.household;

import io.seckill.model.delivery.PostalAddress;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A delivery address in the one spelling that all its variations share.
 *
 * @param area the postcode, or in Chinese the district; empty where it was left out
 * @param building enough of the street and the number to tell it from its neighbours
 * @param dwelling the street, the number and the flat
 */
public record Place(String country, String town, String area, String building, String dwelling) {

    /** Parcels arrive there whatever postcode they bear. */
    private static final Set<String> POSTCODE_IGNORED = Set.of("CN", "HK", "MO", "TW", "AE");

    /** Such as D-10115. */
    private static final Pattern PREFIXED_POSTCODE = Pattern.compile("[a-z]{1,2}(\\d{4,6})");

    private static final int ZIP_DIGITS = 5;

    public static Place of(PostalAddress address) {
        String country = address.country();
        String lines = Spelling.plain(address.line1()) + " " + Spelling.plain(address.line2());
        return ChineseAddress.isUsedIn(lines)
                ? ChineseAddress.read(country, Spelling.plain(address.region()), Spelling.plain(address.city()), lines)
                : StreetAddress.read(
                        country, Spelling.plain(address.city()), postcode(country, address.postalCode()), lines);
    }

    private static String postcode(String country, @Nullable String typed) {
        String code = Spelling.squeezed(typed);
        // What is typed only to fill the field: 00000, n/a.
        if (POSTCODE_IGNORED.contains(country) || code.chars().noneMatch(c -> c >= '1' && c <= '9')) {
            return "";
        }
        Matcher prefixed = PREFIXED_POSTCODE.matcher(code);
        String bare = prefixed.matches() ? prefixed.group(1) : code;
        return country.equals("US") && bare.length() > ZIP_DIGITS ? bare.substring(0, ZIP_DIGITS) : bare;
    }
}
