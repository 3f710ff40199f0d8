package io.seckill.model.report;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** Money in one currency. Received = goods + shipping + tax + other. Net = received - refunded - charged back. */
public record AccountsLine(
        @Doc("Such as 2030-01-31; null in a total") @Nullable
        String date,

        String currency,
        long payments,
        long goodsMinor,
        long shippingMinor,
        @Doc("Tax that was added to prices") long taxMinor,

        @Doc("Late, second and wrong payments, which bought nothing")
        long otherMinor,

        long receivedMinor,
        long refundedMinor,
        @Doc("Lost in disputes") long chargedBackMinor,
        long netMinor,
        @Doc("Tax within the goods and the shipping") long includedTaxMinor,
        @Doc("Tax of either kind within the refunds") long refundedTaxMinor) {}
