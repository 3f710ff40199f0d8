package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import org.jspecify.annotations.Nullable;

/** A {@link NewPayment} as the checkout sends it, with its order inside the signed body. */
public record PaymentCallback(
        String orderId,

        @Doc("The payment provider's id; sending it again is harmless") @Limit(min = 1, max = 200)
        String reference,

        @Doc("For the goods alone") @Limit(max = NewPayment.MAX_MINOR)
        long amountMinor,

        @Limit(max = Limit.MAX_MONEY_MINOR) @WhenAbsent("0") long shippingMinor,
        @Limit(max = Limit.MAX_MONEY_MINOR) @WhenAbsent("0") long taxMinor,

        @Doc("The sale's when left out") @Limit(min = 3, max = 3) @Nullable
        String currency) {
    public NewPayment payment() {
        return new NewPayment(reference, amountMinor, shippingMinor, taxMinor, currency);
    }
}
