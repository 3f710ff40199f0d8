package io.seckill.server.webhook;

import io.seckill.model.Ids;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code webhook_deliveries}. The order is null in a sale's own event. A new row has 0 for its last attempt and
 * status, and a finished one is due {@link #NEVER}: with NULL, the usual delivery would change its size and split pages.
 */
record DeliveryRow(
        long id,
        long saleId,
        @Nullable OrderId orderId,
        @Nullable String detail,
        WebhookDelivery shown) {
    static final long NEVER = Long.MAX_VALUE;

    static DeliveryRow read(Row row) {
        DeliveryRow untried = untried(
                row.getLong("id"),
                row.getLong("webhook_id"),
                row.getLong("at"),
                row.constant("kind", WebhookEvent.class),
                new OrderId(row.getLong("sale"), row.getLong("serial")),
                row.stringOrNull("detail"));
        WebhookDelivery event = untried.shown;
        return new DeliveryRow(
                untried.id,
                untried.saleId,
                untried.orderId,
                untried.detail,
                new WebhookDelivery(
                        event.id(),
                        event.webhookId(),
                        event.event(),
                        event.saleId(),
                        event.orderId(),
                        event.happenedAt(),
                        row.constant("state", DeliveryState.class),
                        row.getInt("attempts"),
                        instant(row, "last_attempt_at"),
                        row.getInt("last_status") == 0 ? null : row.getInt("last_status"),
                        row.stringOrNull("last_error"),
                        instant(row, "due_at")));
    }

    /** In a sale's own event, only the subject's sale counts. */
    static DeliveryRow untried(
            long id, long webhookId, long atMillis, WebhookEvent event, OrderId subject, @Nullable String detail) {
        OrderId orderId = event.name().startsWith("ORDER_") ? subject : null;
        return new DeliveryRow(
                id,
                subject.saleId(),
                orderId,
                detail,
                new WebhookDelivery(
                        Ids.DELIVERY.format(id),
                        Ids.WEBHOOK.format(webhookId),
                        event,
                        Ids.SALE.format(subject.saleId()),
                        orderId == null ? null : orderId.toString(),
                        Instant.ofEpochMilli(atMillis),
                        DeliveryState.PENDING,
                        0,
                        null,
                        null,
                        null,
                        null));
    }

    private static @Nullable Instant instant(Row row, String column) {
        long millis = row.getLong(column);
        return millis == 0 || millis == NEVER ? null : Instant.ofEpochMilli(millis);
    }
}
