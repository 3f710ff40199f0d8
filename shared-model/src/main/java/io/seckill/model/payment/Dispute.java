package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.provider.ProviderName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A shopper's bank has asked for a payment back. It is answered at the provider. */
public record Dispute(
        String id,
        String paymentId,
        String orderId,
        ProviderName provider,
        @Doc("The provider's own id") String reference,
        DisputeState state,
        long amountMinor,
        String currency,
        @Nullable String reason,
        Instant openedAt,
        @Nullable Instant closedAt) {}
