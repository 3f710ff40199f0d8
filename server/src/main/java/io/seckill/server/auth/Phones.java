package io.seckill.server.auth;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberType;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import java.util.Locale;
import java.util.Optional;

/** Reads mobile numbers as people type them, into E.164. */
public final class Phones {
    private static final String SETTING = "SECKILL_PHONE_REGION";
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();

    private final String region;

    public Phones(Settings settings) {
        String machine = Locale.getDefault().getCountry();
        region = settings.optional(SETTING)
                .orElse(NUMBERS.getSupportedRegions().contains(machine) ? machine : "CN")
                .toUpperCase(Locale.ROOT);
        if (!NUMBERS.getSupportedRegions().contains(region)) {
            throw new SettingsException(SETTING, "expected a two-letter country code such as CN or US, not " + region);
        }
    }

    String region() {
        return region;
    }

    public Optional<String> read(String typed) {
        try {
            PhoneNumber number = NUMBERS.parse(typed, region);
            PhoneNumberType type = NUMBERS.getNumberType(number);
            return !number.hasExtension()
                            && (type == PhoneNumberType.MOBILE || type == PhoneNumberType.FIXED_LINE_OR_MOBILE)
                    ? Optional.of(NUMBERS.format(number, PhoneNumberFormat.E164))
                    : Optional.empty();
        } catch (NumberParseException e) {
            return Optional.empty();
        }
    }

    String require(String typed) {
        return read(typed)
                .orElseThrow(() -> Refusal.badField(
                        "phone",
                        "must be a mobile number; one from outside " + region + " starts with + and its country code"));
    }
}
