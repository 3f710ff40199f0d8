package io.seckill.server.auth;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberType;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import io.seckill.model.Pasted;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.StatedSetting;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads mobile numbers as people type them, into E.164. */
public final class Phones {
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();
    private static final String TRIAL_REGION = "CN";
    private static final int MEXICO = 52;
    private static final Pattern OLD_MEXICAN = Pattern.compile("(?:1|04[45])([0-9]{10})");

    /** Another region would make other shoppers of the same typed numbers, so no node's variable can bring one in. */
    private static final StatedSetting.Kind KIND = new StatedSetting.Kind(
            "phoneRegion",
            "SECKILL_PHONE_REGION",
            "a two-letter country code such as CN or US",
            text -> Optional.of(text.toUpperCase(Locale.ROOT)).filter(NUMBERS.getSupportedRegions()::contains),
            false);

    private final StatedSetting stated;
    private final @Nullable String unstated;

    Phones(Settings settings, Database database, Revisions revisions) {
        stated = new StatedSetting(
                KIND, settings, revisions, () -> settings.demo() ? Optional.empty() : commonestRegion(database));
        unstated = settings.trial() ? TRIAL_REGION : null;
    }

    /** Release 0.1.0 stored no region, but its shoppers' numbers show it. */
    private static Optional<String> commonestRegion(Database database) {
        return database
                .list(
                        "SELECT phone FROM shoppers WHERE phone IS NOT NULL ORDER BY id DESC LIMIT 1000",
                        row -> row.getString(1))
                .stream()
                .flatMap(phone -> parse(phone, null).map(NUMBERS::getRegionCodeForNumber).flatMap(KIND.read()).stream())
                .collect(groupingBy(region -> region, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    public StatedSetting stated() {
        return stated;
    }

    /** With none, a number is read only with its country code. */
    @Nullable
    String region() {
        String region = stated.get();
        return region != null ? region : unstated;
    }

    public Optional<String> read(String typed) {
        return parse(typed, region()).map(number -> NUMBERS.format(number, PhoneNumberFormat.E164));
    }

    private static Optional<PhoneNumber> parse(String typed, @Nullable String region) {
        try {
            PhoneNumber number = asDialledToday(
                    NUMBERS.parse(Normalizer.normalize(Pasted.visible(typed), Normalizer.Form.NFKC), region));
            PhoneNumberType type = NUMBERS.getNumberType(number);
            return !number.hasExtension()
                            && (type == PhoneNumberType.MOBILE || type == PhoneNumberType.FIXED_LINE_OR_MOBILE)
                    ? Optional.of(number)
                    : Optional.empty();
        } catch (NumberParseException e) {
            return Optional.empty();
        }
    }

    String require(String typed) {
        String region = region();
        String which = region == null ? " that" : "; one from outside " + region;
        return read(typed)
                .orElseThrow(() -> Refusal.badField(
                        "phone", "must be a mobile number" + which + " starts with + and its country code"));
    }

    /** Mexico dropped the 1, 044 and 045 before mobile numbers in 2019, but contacts and messaging apps still show them. */
    private static PhoneNumber asDialledToday(PhoneNumber number) {
        Matcher old = OLD_MEXICAN.matcher(NUMBERS.getNationalSignificantNumber(number));
        return number.getCountryCode() == MEXICO && old.matches()
                ? number.setNationalNumber(Long.parseLong(old.group(1))).clearItalianLeadingZero()
                : number;
    }
}
