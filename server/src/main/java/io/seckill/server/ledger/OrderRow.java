package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import io.seckill.server.platform.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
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
        @Nullable Integer place) {

    public static OrderRow read(ResultSet row) throws SQLException {
        return new OrderRow(
                new OrderId(row.getLong("sale_id"), row.getLong("serial")),
                row.getLong("shopper_id"),
                row.getInt("quantity"),
                Sql.constant(row, "status", OrderStatus.class),
                row.getBoolean("live"),
                row.getLong("created_at"),
                Sql.longOrNull(row, "expires_at"),
                row.getBoolean("extended"),
                Sql.constantOrNull(row, "reason", RejectReason.class),
                row.getString("tracking_number"),
                place(row));
    }

    public static @Nullable Integer place(ResultSet row) throws SQLException {
        int place = row.getInt("place");
        return place == 0 ? null : place;
    }

    public static Optional<OrderRow> find(Sql sql, OrderId id) {
        return sql.first(
                "SELECT * FROM orders WHERE sale_id = ? AND serial = ?", OrderRow::read, id.saleId(), id.serial());
    }

    public static Optional<OrderRow> liveOf(Sql sql, long saleId, long shopperId) {
        return sql.first(
                "SELECT * FROM orders WHERE shopper_id = ? AND sale_id = ? AND live = TRUE",
                OrderRow::read,
                shopperId,
                saleId);
    }
}
