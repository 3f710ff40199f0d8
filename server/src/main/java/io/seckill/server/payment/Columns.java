package io.seckill.server.payment;

import io.seckill.model.payment.PaymentSource;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.books.Parts;
import io.seckill.server.platform.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the tables of attempts, refunds and disputes have in common. */
final class Columns {

    private static final int MAX_REASON_LENGTH = 300;

    private Columns() {}

    static Parts parts(Row row) {
        return new Parts(
                row.getLong("goods_minor"),
                row.getLong("shipping_minor"),
                row.getLong("tax_minor"),
                row.getLong("included_tax_minor"));
    }

    /** A provider's own words, cut to fit. */
    static @Nullable String reason(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return null;
        }
        return text.substring(
                0, text.offsetByCodePoints(0, Math.min(text.codePointCount(0, text.length()), MAX_REASON_LENGTH)));
    }

    static @Nullable Instant instant(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    static PaymentSource source(ProviderName provider) {
        return PaymentSource.valueOf(provider.name());
    }
}
