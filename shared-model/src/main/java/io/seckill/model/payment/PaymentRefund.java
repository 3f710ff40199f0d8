package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.provider.ProviderName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Some or all of a payment, given back. */
public record PaymentRefund(
        String id,
        String paymentId,
        String orderId,
        RefundState state,
        RefundOrigin origin,
        @Doc("Goods, shipping and tax") long amountMinor,
        long goodsMinor,
        long shippingMinor,
        long taxMinor,
        String currency,
        boolean restock,

        @Doc("Null where the money went back by other means") @Nullable
        ProviderName provider,

        @Doc("The provider's own id") @Nullable String reference,
        @Nullable String failure,

        @Doc("Of a failed refund: what no later one has made good")
        long owedMinor,

        Instant createdAt,
        @Nullable Instant settledAt) {}
