package io.seckill.server.ledger;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.BookedSale;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row of {@code orders}. It is {@code live} while it has its units or waits for them. Times are milliseconds. */
public record OrderRow(
        OrderId id,
        long shopperId,
        int quantity,
        OrderStatus status,
        boolean live,
        long createdAt,
        @Nullable Long expiresAt,
        boolean extended,
        @Nullable RejectReason reason,
        @Nullable String trackingNumber,
        @Nullable Integer place,
        @Nullable Long ownPriceMinor,
        @Nullable Turn turn) {
    /** What became of a turn in a fair start, unless it was claimed. */
    public enum Turn {
        OPEN,
        MISSED
    }

    public static OrderRow read(Row row) {
        return new OrderRow(
                new OrderId(row.getLong("sale_id"), row.getLong("serial")),
                row.getLong("shopper_id"),
                row.getInt("quantity"),
                row.constant("status", OrderStatus.class),
                row.getBoolean("live"),
                row.getLong("created_at"),
                row.longOrNull("expires_at"),
                row.getBoolean("extended"),
                row.constantOrNull("reason", RejectReason.class),
                row.stringOrNull("tracking_number"),
                place(row),
                row.longOrNull("own_price_minor"),
                row.constantOrNull("turn", Turn.class));
    }

    /** One that a gate has accepted, and the ledger may not have yet. */
    public static OrderRow unstored(OrderId id, long shopperId, int quantity, OrderStatus status, long createdAt) {
        return unstored(id, shopperId, quantity, status, createdAt, null);
    }

    public static OrderRow unstored(Entry.Reservation of, OrderStatus status, long createdAt) {
        return unstored(of.id(), of.shopperId(), of.quantity(), status, createdAt, of.ownPriceMinor());
    }

    public static OrderRow unstored(
            OrderId id,
            long shopperId,
            int quantity,
            OrderStatus status,
            long createdAt,
            @Nullable Long ownPriceMinor) {
        return new OrderRow(
                id, shopperId, quantity, status, true, createdAt, null, false, null, null, null, ownPriceMinor, null);
    }

    /** One that was lost with its gate, so that nothing more is known of it. */
    public static OrderRow lost(OrderId id, long createdAt) {
        return new OrderRow(
                id,
                Ids.NONE,
                0,
                OrderStatus.REJECTED,
                false,
                createdAt,
                null,
                false,
                RejectReason.GATE_LOST,
                null,
                null,
                null,
                null);
    }

    /** The sale's price when the order was placed, whatever it has been corrected to since. */
    public long unitPriceMinor(BookedSale sale) {
        return requireNonNullElse(ownPriceMinor, sale.firstPriceMinor());
    }

    public long amountMinor(BookedSale sale) {
        return quantity * unitPriceMinor(sale);
    }

    public BookedOrder booked() {
        return new BookedOrder(
                id.serial(),
                shopperId,
                quantity,
                status,
                live,
                requireNonNullElse(place, 0),
                ownPriceMinor,
                unclaimed());
    }

    public boolean unclaimed() {
        return status == OrderStatus.HELD && turn == Turn.OPEN;
    }

    public static @Nullable Integer place(Row row) {
        int place = row.getInt("place");
        return place == 0 ? null : place;
    }

    public static Optional<OrderRow> find(Sql sql, OrderId id) {
        return sql.first(
                "SELECT * FROM orders WHERE sale_id = ? AND serial = ?", OrderRow::read, id.saleId(), id.serial());
    }

    /** There must be at least one id. */
    public static Map<OrderId, OrderRow> findAll(Sql sql, Collection<OrderId> ids) {
        Map<OrderId, OrderRow> found = new HashMap<>();
        sql.together(List.of(query(ids, order -> found.put(order.id, order))));
        return found;
    }

    /** As {@link #findAll}, to share another query's round trip. */
    public static Sql.Query query(Collection<OrderId> ids, Consumer<OrderRow> reader) {
        return new Sql.Query("SELECT * FROM orders WHERE " + OrderId.condition(ids), row -> reader.accept(read(row)));
    }
}
