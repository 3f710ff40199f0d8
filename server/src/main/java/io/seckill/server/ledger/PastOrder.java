package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a stored order means for its shopper's next purchase. The key is the hash of its own purchase's. */
public record PastOrder(
        OrderId id,
        long shopperId,
        int quantity,
        OrderStatus status,
        boolean live,
        boolean lapsed,
        @Nullable Long key) {

    public static final String COLUMNS = "sale_id, serial, shopper_id, quantity, status, live, lapsed, purchase_key";

    public static PastOrder read(Row row) {
        return new PastOrder(
                new OrderId(row.getLong(1), row.getLong(2)),
                row.getLong(3),
                row.getInt(4),
                row.constant("status", OrderStatus.class),
                row.getBoolean(6),
                row.getBoolean(7),
                row.longOrNull("purchase_key"));
    }

    public static List<PastOrder> of(Sql sql, Collection<Long> shopperIds, Collection<Long> saleIds) {
        return sql.list(
                "SELECT " + COLUMNS + " FROM orders FORCE INDEX (orders_one_live) WHERE shopper_id IN "
                        + Sql.in(shopperIds) + " AND sale_id IN " + Sql.in(saleIds),
                PastOrder::read);
    }

    /** Which of a shopper's orders in a sale a purchase gives back: the one that its key made, or else the live one. */
    public static Optional<PastOrder> repeated(List<PastOrder> orders, @Nullable Long key) {
        return orders.stream()
                .filter(order -> key != null && key.equals(order.key))
                .findFirst()
                .or(() -> orders.stream().filter(PastOrder::live).findFirst());
    }

    public static int lapses(List<PastOrder> orders) {
        return (int) orders.stream().filter(PastOrder::lapsed).count();
    }
}
