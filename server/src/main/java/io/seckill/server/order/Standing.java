package io.seckill.server.order;

import static java.util.Objects.requireNonNull;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.platform.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where an order id stands. */
public sealed interface Standing {

    /** The position is for an order on the waitlist. */
    record Stored(OrderRow order, @Nullable Integer position) implements Standing {}

    /** The gate accepted it, and MySQL does not have it yet. */
    record Queued(
            int quantity, OrderStatus status, @Nullable Long ownPriceMinor) implements Standing {}

    /** Its gate was lost before it was stored, and it never will be. */
    record Lost() implements Standing {}

    /** MySQL does not have it, and its epoch is still open: it is queued, or was never issued. */
    record Absent() implements Standing {}

    static Stored stored(Sql sql, OrderRow order) {
        return new Stored(
                order,
                order.status() == OrderStatus.WAITLISTED
                        ? Waitlist.position(sql, order.id().saleId(), requireNonNull(order.place()))
                        : null);
    }

    static List<Standing> inLedger(Sql sql, List<OrderId> ids) {
        Map<OrderId, OrderRow> rows = OrderRow.findAll(sql, ids);
        List<OrderId> overtaken = ofEarlierEpochs(
                sql, ids.stream().filter(id -> !rows.containsKey(id)).toList());
        if (!overtaken.isEmpty()) {
            // Again, or an order stored just before its epoch was raised would be taken for lost.
            rows.putAll(OrderRow.findAll(sql, overtaken));
        }
        return ids.stream()
                .<Standing>map(id -> {
                    OrderRow order = rows.get(id);
                    return order != null ? stored(sql, order) : overtaken.contains(id) ? new Lost() : new Absent();
                })
                .toList();
    }

    /** Those of the ids whose gate has been rebuilt since, so that they are stored by now or never will be. */
    static List<OrderId> ofEarlierEpochs(Sql sql, List<OrderId> ids) {
        Map<Long, Integer> epochs = new HashMap<>();
        if (!ids.isEmpty()) {
            sql.each(
                    "SELECT s.id, g.epoch FROM sales s JOIN gates g ON g.id = s.gate_id WHERE s.id IN "
                            + Sql.in(ids.stream().map(OrderId::saleId).collect(Collectors.toSet())),
                    row -> epochs.put(row.getLong(1), row.getInt(2)));
        }
        return ids.stream()
                .filter(id -> id.epoch() > 0 && id.epoch() < epochs.getOrDefault(id.saleId(), 0))
                .toList();
    }
}
