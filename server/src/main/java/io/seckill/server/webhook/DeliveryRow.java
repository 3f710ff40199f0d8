package io.seckill.server.webhook;

import io.seckill.model.Ids;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.outbox.Deliveries;
import io.seckill.server.platform.Row;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code webhook_deliveries}. The order is null unless the event is an order's, and the sale is 0 in a trouble's. A
 * new row has 0 for its last attempt and status: with NULL, the usual delivery would change its size and split pages.
 */
record DeliveryRow(
        long id,
        long webhookId,
        long atMillis,
        WebhookEvent event,
        long saleId,
        long serial,
        @Nullable String detail,
        Progress progress)
        implements Deliveries.Delivery {

    record Progress(
            DeliveryState state,
            int attempts,
            long lastAttemptAt,
            int lastStatus,
            @Nullable String lastError,
            long dueAt) {
        static final Progress UNTRIED = new Progress(DeliveryState.PENDING, 0, 0, 0, null, 0);
    }

    static DeliveryRow read(Row row) {
        return new DeliveryRow(
                row.getLong("id"),
                row.getLong("webhook_id"),
                row.getLong("at"),
                row.constant("kind", WebhookEvent.class),
                row.getLong("sale"),
                row.getLong("serial"),
                row.stringOrNull("detail"),
                new Progress(
                        row.constant("state", DeliveryState.class),
                        row.getInt("attempts"),
                        row.getLong("last_attempt_at"),
                        row.getInt("last_status"),
                        row.stringOrNull("last_error"),
                        row.getLong("due_at")));
    }

    @Override
    public int attempts() {
        return progress.attempts;
    }

    @Nullable
    OrderId orderId() {
        return event.name().startsWith("ORDER_") ? new OrderId(saleId, serial) : null;
    }

    WebhookDelivery shown() {
        return new WebhookDelivery(
                Ids.DELIVERY.format(id),
                Ids.WEBHOOK.format(webhookId),
                event,
                saleId == 0 ? null : Ids.SALE.format(saleId),
                Objects.toString(orderId(), null),
                Instant.ofEpochMilli(atMillis),
                progress.state,
                progress.attempts,
                Deliveries.instant(progress.lastAttemptAt),
                progress.lastStatus == 0 ? null : progress.lastStatus,
                progress.lastError,
                Deliveries.instant(progress.dueAt));
    }
}
