package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import org.jspecify.annotations.Nullable;

public record NewPayment(
        @Doc("The payment provider's id; sending it again is harmless") @Limit(min = 1, max = 200)
        String reference,

        @Doc("For the goods alone") @Limit(max = NewPayment.MAX_MINOR)
        long amountMinor,

        @Limit(max = Limit.MAX_MONEY_MINOR) @WhenAbsent("0") long shippingMinor,
        @Limit(max = Limit.MAX_MONEY_MINOR) @WhenAbsent("0") long taxMinor,

        @Doc("The sale's when left out") @Limit(min = 3, max = 3) @Nullable
        String currency) {
    /** Above the dearest order that there can be. */
    public static final long MAX_MINOR = Limit.MAX_MONEY_MINOR * 1000;
}
