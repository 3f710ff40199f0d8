package io.seckill.server.delivery;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Pasted;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.outbox.Events;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Marks paid orders as shipped. Calls await. */
public record Shipping(Database database, Clock clock) {

    /** A condition on {@code orders o}: a dispute of its payment is open, or was lost. */
    public static final String DISPUTED =
            "(SELECT 1 FROM disputes d WHERE d.sale_id = o.sale_id AND d.serial = o.serial AND d.state <> 'won' LIMIT 1) IS NOT NULL";

    /** A condition on {@code orders o}: it is on the packing list. */
    public static final String DUE = "o.status = 'paid' AND o.tracking_number IS NULL AND NOT (" + DISPUTED + ")";

    /** Between the numbers of an order that went in several parcels. */
    static final String SEPARATOR = ", ";

    /** All or none. An order that is shipped again gets the new tracking number and keeps its date. */
    void ship(List<Shipment> shipments) {
        Map<OrderId, String> numbers = new LinkedHashMap<>();
        for (int i = 0; i < shipments.size(); i++) {
            String field = "items[" + i + "].orderId";
            OrderId id = OrderId.parse(shipments.get(i).orderId().strip())
                    .orElseThrow(() -> Refusal.badField(field, "is not an order's id"));
            if (numbers.put(
                            id,
                            Pasted.visible(requireNonNullElse(shipments.get(i).trackingNumber(), "")))
                    != null) {
                throw Refusal.badField(field, "is in the list twice");
            }
        }
        database.write(sql -> {
            Map<OrderId, OrderRow> orders = lock(sql, numbers.keySet());
            Map<OrderId, String> changed = new LinkedHashMap<>();
            numbers.forEach((id, number) -> {
                String before = paid(id, orders.get(id)).trackingNumber();
                if (before == null || !(number.isEmpty() || number.equals(before))) {
                    changed.put(id, number);
                }
            });
            mark(sql, changed);
        });
    }

    static Map<OrderId, OrderRow> lock(Sql sql, Collection<OrderId> ids) {
        return sql.list("SELECT * FROM orders WHERE " + OrderId.condition(ids) + " FOR UPDATE", OrderRow::read).stream()
                .collect(Collectors.toMap(OrderRow::id, order -> order));
    }

    private static OrderRow paid(OrderId id, @Nullable OrderRow order) {
        if (order == null) {
            throw Refusal.notFound("order as " + id);
        }
        if (order.status() != OrderStatus.PAID) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "Nothing was marked as shipped: " + id + " is " + Json.name(order.status()) + ", not paid");
        }
        return order;
    }

    /** For up to {@link Shipments#MAX_ITEMS} paid orders, whose rows the transaction has locked. */
    void mark(Sql sql, Map<OrderId, String> numbers) {
        if (numbers.isEmpty()) {
            return;
        }
        numbers.keySet().stream()
                .collect(Collectors.groupingBy(OrderId::saleId))
                .values()
                .forEach(ofSale -> sql.update(
                        "UPDATE orders SET tracking_number = CASE serial"
                                + ofSale.stream()
                                        .map(id -> " WHEN " + id.serial() + " THEN ?")
                                        .collect(Collectors.joining())
                                + " END WHERE " + OrderId.condition(ofSale),
                        ofSale.stream().map(numbers::get).toArray()));
        long nowMillis = clock.millis();
        sql.insertAll(
                "INSERT INTO shipments",
                numbers.keySet().stream()
                        .map(id -> new Object[] {id.saleId(), id.serial(), nowMillis})
                        .toList(),
                "ON DUPLICATE KEY UPDATE shipped_at = shipped_at");
        Events.note(sql, WebhookEvent.ORDER_SHIPPED, List.copyOf(numbers.keySet()), nowMillis);
        sql.update("DELETE FROM parcels WHERE " + OrderId.condition(numbers.keySet()));
        List<Object[]> parcels = new ArrayList<>();
        numbers.forEach((id, all) -> Stream.of(all.replace(" ", "").split(",", -1))
                .filter(number -> !number.isEmpty())
                .forEach(number -> parcels.add(new Object[] {id.saleId(), id.serial(), number})));
        sql.insertAll("INSERT INTO parcels", parcels, "ON DUPLICATE KEY UPDATE number = number");
    }
}
