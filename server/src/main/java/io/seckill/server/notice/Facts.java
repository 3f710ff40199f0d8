package io.seckill.server.notice;

import io.seckill.model.Ids;
import io.seckill.model.account.Language;
import io.seckill.model.notice.NoticeKind;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a notice to a shopper says. Amounts are in minor units of the currency.
 *
 * @param orderId null where the shopper only wanted a reminder
 * @param position on the waitlist; null if there is none to wait on
 * @param claims whether the deadline is for claiming a turn, and not for paying
 * @param charges the parts of a receipt's total, or the amount of a refund as the total alone
 */
record Facts(
        String saleId,
        @Nullable String orderId,
        String item,
        int quantity,
        String currency,
        ZoneId zone,
        long startsAt,
        long endsAt,
        @Nullable Long deadline,
        @Nullable Integer rank,
        @Nullable Integer position,
        boolean claims,
        Charges charges,
        @Nullable String trackingNumber,
        @Nullable String undoToken) {

    /** The included tax is part of the goods and the delivery already. */
    record Charges(long goods, long delivery, long tax, long includedTax) {
        static Charges of(long total) {
            return new Charges(total, 0, 0, 0);
        }

        long total() {
            return goods + delivery + tax;
        }
    }

    static Facts sample(NoticeKind kind, Language language, ZoneId zone, long nowMillis) {
        boolean reminder =
                kind == NoticeKind.REMINDER || kind == NoticeKind.SALE_MOVED || kind == NoticeKind.SALE_CANCELLED;
        long soon = nowMillis + Rules.REMINDER_LEAD.toMillis();
        return new Facts(
                Ids.SALE.format(1),
                reminder ? null : Ids.formatOrder(1, 1),
                language == Language.ZH ? "帆布鞋 (42)" : "Canvas shoes (42)",
                1,
                language == Language.ZH ? "CNY" : "EUR",
                zone,
                soon,
                soon + Duration.ofHours(1).toMillis(),
                soon,
                112,
                12,
                false,
                kind == NoticeKind.RECEIPT ? new Charges(4900, 500, 0, 0) : Charges.of(4900),
                "SF1234567890",
                reminder ? "sample" : null);
    }
}
