package io.seckill.model.payment;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Payment(
        String id,
        String orderId,
        String saleId,
        String reference,
        PaymentState state,

        @Doc("Null for the payment that paid the order") @Nullable
        OwedReason reason,

        @Doc("For the goods alone") long amountMinor,
        long shippingMinor,
        @Doc("Added to the price") long taxMinor,

        @Doc("Tax that is inside the goods and the shipping")
        long includedTaxMinor,

        @Doc("Goods, shipping and tax") long totalMinor,
        @Doc("What has gone back so far") long refundedMinor,
        String currency,
        PaymentSource source,
        Instant receivedAt,
        @Nullable Instant refundedAt) {}
