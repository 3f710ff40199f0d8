package io.seckill.model.webhook;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record WebhookDelivery(
        @Doc("Sent as `webhook-id`") String id,
        String webhookId,
        WebhookEvent event,
        @Nullable String saleId,
        @Nullable String orderId,
        Instant happenedAt,
        DeliveryState state,
        int attempts,
        @Nullable Instant lastAttemptAt,
        @Doc("The receiver's HTTP status") @Nullable Integer lastStatus,
        @Doc("Why the last attempt failed") @Nullable String lastError,
        @Nullable Instant nextAttemptAt) {}
