package io.seckill.server.report;

import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderSummary;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds orders, queued ones included, the newest sale first and in it the newest order. The orders have no index by
 * status, since every purchase would pay for it, so each status is found by way of a smaller table. Calls await.
 */
public record OrderSearch(Database database, Outboxes outboxes) {
    private static final int SALES_PER_QUERY = 50;

    /** Counting three ranges of keys is much quicker than looking up each paid order of a sale that has shipped them all. */
    private static final String HAS_UNSHIPPED =
            "(SELECT COUNT(*) FROM order_history WHERE sale_id = s.id AND status = 'paid')"
                    + " > (SELECT COUNT(*) FROM shipments WHERE sale_id = s.id)"
                    + " + (SELECT COUNT(*) FROM order_history h LEFT JOIN shipments p ON p.sale_id = h.sale_id AND p.serial = h.serial"
                    + " WHERE h.sale_id = s.id AND h.status = 'refunded' AND p.serial IS NULL)";

    /** The statuses that have a row in {@code order_history}. */
    private static final Set<OrderStatus> IN_HISTORY = EnumSet.of(
            OrderStatus.PAID, OrderStatus.REFUNDED, OrderStatus.CANCELLED, OrderStatus.EXPIRED, OrderStatus.REJECTED);

    /** Each part that is set must match. */
    record Query(
            Scope scope,
            @Nullable OrderStatus status,
            @Nullable Long shopperId,
            @Nullable OrderId orderId,
            @Nullable Matches words,
            boolean toShip) {

        boolean matches(OrderRow order) {
            return (status == null || status == order.status())
                    && (shopperId == null || shopperId == order.shopperId())
                    && (orderId == null || orderId.equals(order.id()))
                    && (words == null || words.include(order));
        }

        boolean wantsQueued() {
            return !toShip && (status == null || status == OrderStatus.QUEUED);
        }

        /** The status and the packing list, as a condition on {@code orders o}. */
        String state() {
            return (status == null ? "TRUE" : "o.status = '" + Json.name(status) + "'")
                    + (toShip ? " AND " + Shipping.DUE : "");
        }
    }

    /** Up to {@code most} orders that come after {@code last}. */
    List<OrderSummary> find(Query query, @Nullable OrderId last, int most) {
        Map<Long, Listing> listings = new HashMap<>();
        List<OrderRow> orders = new ArrayList<>();
        long highestSale = last == null ? Long.MAX_VALUE : last.saleId();
        Set<Long> busyGates = busyGates(query);
        String canMatch = busyGates.isEmpty()
                ? canHaveStored(query)
                : "(" + canHaveStored(query) + " OR s.gate_id IN " + Sql.in(busyGates) + ")";
        List<Listing> sales;
        do {
            String next =
                    "s.id <= " + highestSale + " AND " + canMatch + " ORDER BY s.id DESC LIMIT " + SALES_PER_QUERY;
            sales = database.call(sql -> query.scope.where(sql, next));
            for (int i = 0; i < sales.size() && orders.size() < most; i++) {
                SaleRow sale = sales.get(i).row();
                listings.put(sale.id(), sales.get(i));
                long highestSerial = last != null && last.saleId() == sale.id() ? last.serial() - 1 : Long.MAX_VALUE;
                List<OrderRow> queued = busyGates.contains(sale.gateId())
                        ? fromGates(query, () -> outboxes.queued(sale), List.of())
                        : List.of();
                orders.addAll(inSale(query, sale, queued, highestSerial, most - orders.size()));
                highestSale = sale.id() - 1;
            }
        } while (sales.size() == SALES_PER_QUERY && orders.size() < most);
        return database.call(sql -> Summaries.of(sql, listings, orders));
    }

    private Set<Long> busyGates(Query query) {
        String sales = query.scope.condition() + (query.orderId == null ? "" : " AND s.id = " + query.orderId.saleId());
        return query.wantsQueued() ? fromGates(query, () -> outboxes.busyGates(sales), Set.of()) : Set.of();
    }

    /** A condition on a sale that spares looking into those which cannot hold a stored match. */
    private static String canHaveStored(Query query) {
        OrderStatus status = query.status;
        if (query.orderId != null) {
            return "s.id = " + query.orderId.saleId();
        }
        if (status == OrderStatus.QUEUED) {
            return "FALSE";
        }
        if (query.shopperId != null) {
            return "s.id IN (SELECT sale_id FROM orders WHERE shopper_id = " + query.shopperId + ")";
        }
        if (query.words != null) {
            return query.words.sales();
        }
        if (query.toShip) {
            return "s.paid > 0 AND " + HAS_UNSHIPPED;
        }
        if (status == null) {
            return firstRow("orders", "");
        }
        if (IN_HISTORY.contains(status)) {
            return firstRow("order_history", " AND status = '" + Json.name(status) + "'");
        }
        return switch (status) {
            case HELD -> "s.held > 0";
            case ENTERED -> "s.allocation = 'draw' AND s.phase <> 'closed'";
            case WAITLISTED -> firstRow("waitlist", "");
            default -> firstRow("orders", "");
        };
    }

    /** Not {@code EXISTS}, which the optimizer may turn into a pass over the whole table. */
    private static String firstRow(String table, String condition) {
        return "(SELECT 1 FROM " + table + " WHERE sale_id = s.id" + condition + " LIMIT 1) IS NOT NULL";
    }

    private List<OrderRow> inSale(Query query, SaleRow sale, List<OrderRow> outbox, long highestSerial, int most) {
        List<OrderRow> queued = outbox.stream()
                .filter(order -> order.id().serial() <= highestSerial && query.matches(order))
                .toList();
        return database.call(sql -> {
            NavigableMap<Long, OrderRow> found = new TreeMap<>();
            queued.forEach(order -> found.put(order.id().serial(), order));
            if (query.status != OrderStatus.QUEUED) {
                stored(sql, query, sale, highestSerial, most)
                        .forEach(order -> found.put(order.id().serial(), order));
            } else if (!queued.isEmpty()) {
                dropStored(sql, sale, found);
            }
            return found.descendingMap().values().stream().limit(most).toList();
        });
    }

    private static <T> T fromGates(Query query, Supplier<T> read, T none) {
        try {
            return read.get();
        } catch (Outage e) {
            // Stored orders can be looked up without Redis; asking for the queued ones alone cannot be answered.
            if (query.status == OrderStatus.QUEUED) {
                throw e;
            }
            return none;
        }
    }

    /** An outbox entry is stored whole, so its first order answers for the rest. */
    private static void dropStored(Sql sql, SaleRow sale, NavigableMap<Long, OrderRow> queued) {
        Map<OrderId, OrderId> oneOfEachEntry = new HashMap<>();
        queued.values().forEach(order -> oneOfEachEntry.putIfAbsent(order.id().entryStart(), order.id()));
        Set<OrderId> storedEntries = new HashSet<>(sql.list(
                "SELECT serial FROM orders WHERE " + OrderId.condition(oneOfEachEntry.values()),
                row -> new OrderId(sale.id(), row.getLong(1)).entryStart()));
        queued.values().removeIf(order -> storedEntries.contains(order.id().entryStart()));
    }

    private static List<OrderRow> stored(Sql sql, Query query, SaleRow sale, long highestSerial, int most) {
        List<String> keyed = query.orderId != null
                ? List.of("o.serial = " + query.orderId.serial())
                : query.shopperId != null
                        ? List.of("o.shopper_id = " + query.shopperId)
                        : query.words != null ? query.words.within(sale.id()) : null;
        if (keyed != null) {
            // Unordered, so that the optimizer is not tempted to walk the sale in place of the key.
            return keyed.stream()
                    .flatMap(key -> sql
                            .list(
                                    "SELECT o.* FROM orders o WHERE o.sale_id = ? AND " + key + " AND " + query.state(),
                                    OrderRow::read,
                                    sale.id())
                            .stream())
                    .filter(order -> order.id().serial() <= highestSerial && query.matches(order))
                    .toList();
        }
        OrderStatus status = query.toShip ? OrderStatus.PAID : query.status;
        if (status != null && IN_HISTORY.contains(status)) {
            return sql.list(
                    "SELECT o.* FROM order_history h STRAIGHT_JOIN orders o ON o.sale_id = h.sale_id AND o.serial = h.serial"
                            + " WHERE h.sale_id = ? AND h.status = ? AND h.serial <= ? AND " + query.state()
                            + " ORDER BY h.serial DESC LIMIT ?",
                    OrderRow::read,
                    sale.id(),
                    status,
                    highestSerial,
                    most);
        }
        SaleScan scan = new SaleScan(sql, sale.id());
        if (status == OrderStatus.HELD) {
            return scan.held(highestSerial, most);
        }
        return scan.newest(
                "serial <= " + highestSerial + (status == null ? "" : " AND status = '" + Json.name(status) + "'"),
                most);
    }
}
