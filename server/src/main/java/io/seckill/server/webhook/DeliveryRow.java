package io.seckill.server.webhook;

import io.seckill.model.Ids;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code webhook_deliveries}. The order is null in a sale's own event. */
record DeliveryRow(
        long id,
        long saleId,
        @Nullable OrderId orderId,
        @Nullable String detail,
        WebhookDelivery shown) {
    static DeliveryRow read(Row row) {
        long id = row.getLong("id");
        long saleId = row.getLong("sale");
        WebhookEvent event = row.constant("kind", WebhookEvent.class);
        OrderId orderId = event.name().startsWith("ORDER_") ? new OrderId(saleId, row.getLong("serial")) : null;
        return new DeliveryRow(
                id,
                saleId,
                orderId,
                row.stringOrNull("detail"),
                new WebhookDelivery(
                        Ids.DELIVERY.format(id),
                        Ids.WEBHOOK.format(row.getLong("webhook_id")),
                        event,
                        Ids.SALE.format(saleId),
                        orderId == null ? null : orderId.toString(),
                        Instant.ofEpochMilli(row.getLong("at")),
                        row.constant("state", DeliveryState.class),
                        row.getInt("attempts"),
                        instant(row, "last_attempt_at"),
                        row.intOrNull("last_status"),
                        row.stringOrNull("last_error"),
                        instant(row, "due_at")));
    }

    private static @Nullable Instant instant(Row row, String column) {
        Long millis = row.longOrNull(column);
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }
}
