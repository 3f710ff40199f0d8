package io.seckill.model.account;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;

/** Where codes may go, and how many the whole shop sends. */
public record CodeSettings(
        @Doc("Two-letter codes of the countries that get SMS. With none, only the shop's phone region does")
        @Limit(max = 250)
        List<String> smsCountries,

        @Limit(min = CodeSettings.MIN_PER_HOUR, max = CodeSettings.MAX_PER_HOUR)
        int mailCodesPerHour,

        @Limit(min = CodeSettings.MIN_PER_HOUR, max = CodeSettings.MAX_PER_HOUR)
        int smsCodesPerHour) {
    public static final int MIN_PER_HOUR = 10;
    public static final int MAX_PER_HOUR = 100_000_000;
    public static final CodeSettings DEFAULTS = new CodeSettings(List.of(), 100_000, 5_000);
}
