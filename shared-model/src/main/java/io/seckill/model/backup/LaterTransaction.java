package io.seckill.model.backup;

import io.seckill.model.Doc;
import io.seckill.model.provider.ProviderName;
import org.jspecify.annotations.Nullable;

/** A provider's payment or refund that the backup did not have. */
public record LaterTransaction(
        String id,
        ProviderName provider,
        @Doc("The provider's id for the payment") String paymentReference,

        @Doc("The provider's id for a refund; left out for a payment") @Nullable
        String refundReference,

        long amountMinor,
        String currency,
        @Nullable String orderId,
        State state,
        @Doc("Why a refund failed") @Nullable String failure) {
    public enum State {
        /** It is in the books, with its order. */
        RECORDED,
        /** A payment with no order. Nothing happens to it until staff decide. */
        UNDECIDED,
        /** Staff have dealt with it outside the shop. */
        SETTLED,
        REFUNDING,
        REFUNDED,
        /** Of a refund. */
        FAILED
    }
}
