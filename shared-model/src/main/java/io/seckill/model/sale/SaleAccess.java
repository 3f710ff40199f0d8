package io.seckill.model.sale;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who is shown a sale, and who may enter it. With codes or a guest list it is restricted, and either lets a shopper in. */
public record SaleAccess(
        @Doc("Left out of the shop's lists, so that only its link leads to it") @WhenAbsent("false")
        boolean unlisted,

        @Doc("Each lets in any shopper who knows it. Case does not matter")
        @Limit(max = SaleAccess.MAX_CODES)
        @WhenAbsent("[]")
        List<String> codes,

        @Doc("Lets in the sale's guests") @WhenAbsent("false")
        boolean guestList,

        @Doc("When a restricted sale opens to everyone, which makes the time before it early access") @Nullable
        Instant publicAt,

        @Doc("The most units for one household, in this sale and its campaign's other sales of the article")
        @Limit(min = 1, max = SaleAccess.MAX_HOUSEHOLD_LIMIT)
        @Nullable
        Integer householdLimit) {

    public static final int MAX_CODES = 50;
    public static final int MIN_CODE_LENGTH = 4;
    public static final int MAX_CODE_LENGTH = 40;
    public static final int MAX_HOUSEHOLD_LIMIT = 1000;
    public static final SaleAccess OPEN = new SaleAccess(false, List.of(), false, null);

    /** With no limit for a household. */
    public SaleAccess(boolean unlisted, List<String> codes, boolean guestList, @Nullable Instant publicAt) {
        this(unlisted, codes, guestList, publicAt, null);
    }

    public boolean restricts() {
        return guestList || !codes.isEmpty();
    }

    public boolean isPublic(long nowMillis) {
        return !restricts() || (publicAt != null && nowMillis >= publicAt.toEpochMilli());
    }

    /** A Chinese keyboard may give full-width letters and digits. */
    public boolean hasCode(String typed) {
        String given = plain(typed);
        return codes.stream().anyMatch(code -> plain(code).equalsIgnoreCase(given));
    }

    private static String plain(String code) {
        return Normalizer.normalize(code, Normalizer.Form.NFKC).strip();
    }

    /** The same for a sale that starts so much later. */
    public SaleAccess later(Duration delay) {
        return new SaleAccess(
                unlisted, codes, guestList, publicAt == null ? null : publicAt.plus(delay), householdLimit);
    }
}
