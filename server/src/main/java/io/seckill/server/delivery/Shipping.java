package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.delivery.Shipment;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Marks paid orders as shipped. Calls await. */
public record Shipping(Database database, Clock clock) {

    /** All or none. An order that is shipped again gets the new tracking number and keeps its date. */
    void ship(List<Shipment> shipments) {
        Map<OrderId, String> numbers = new LinkedHashMap<>();
        for (int i = 0; i < shipments.size(); i++) {
            String field = "items[" + i + "].orderId";
            OrderId id = OrderId.parse(shipments.get(i).orderId().strip())
                    .orElseThrow(() -> Refusal.badField(field, "is not an order's id"));
            if (numbers.put(id, shipments.get(i).trackingNumber().strip()) != null) {
                throw Refusal.badField(field, "is in the list twice");
            }
        }
        database.write(sql -> {
            numbers.forEach((id, number) -> mark(sql, id, number));
            long nowMillis = clock.millis();
            sql.insertAll(
                    "INSERT INTO shipments",
                    numbers.keySet().stream()
                            .map(id -> new Object[] {id.saleId(), id.serial(), nowMillis})
                            .toList(),
                    "ON DUPLICATE KEY UPDATE shipped_at = shipped_at");
        });
    }

    private static void mark(Sql sql, OrderId id, String trackingNumber) {
        if (sql.update(
                        "UPDATE orders SET tracking_number = ? WHERE sale_id = ? AND serial = ? AND status = 'paid'",
                        trackingNumber,
                        id.saleId(),
                        id.serial())
                == 0) {
            OrderRow order = OrderRow.find(sql, id).orElseThrow(() -> Refusal.notFound("order as " + id));
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "Nothing was marked as shipped: " + id + " is " + Json.name(order.status()) + ", not paid");
        }
    }
}
