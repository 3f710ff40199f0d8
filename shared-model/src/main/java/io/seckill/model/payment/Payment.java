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
        long taxMinor,
        @Doc("Goods, shipping and tax") long totalMinor,
        String currency,
        PaymentSource source,
        Instant receivedAt,
        @Nullable Instant refundedAt) {}
