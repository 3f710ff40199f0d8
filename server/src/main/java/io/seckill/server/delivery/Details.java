package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.OrderDelivery;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Addresses and invoice details. An order's copy is made on write: it reads the shopper's saved details until those
 * change, and the change first hands it the old ones. Calls await.
 */
public record Details(Database database) {
    /** Joined to {@code orders o}, with {@link #COLUMN} selected, it gives {@link #read} an order's details. */
    public static final String JOIN =
            " LEFT JOIN order_details own ON own.sale_id = o.sale_id AND own.serial = o.serial"
                    + " LEFT JOIN saved_details saved ON saved.shopper_id = o.shopper_id ";

    public static final String COLUMN = "COALESCE(own.content, saved.content) AS details";

    public static DeliveryDetails read(Row row) {
        String json = row.stringOrNull("details");
        return json == null ? DeliveryDetails.NONE : Json.read(json, DeliveryDetails.class);
    }

    public static DeliveryDetails of(Sql sql, OrderId id) {
        return sql.first(
                        "SELECT " + COLUMN + " FROM orders o" + JOIN + "WHERE o.sale_id = ? AND o.serial = ?",
                        Details::read,
                        id.saleId(),
                        id.serial())
                .orElse(DeliveryDetails.NONE);
    }

    /**
     * What a checkout is to price delivery and tax by, after taking the parts that it gives. A held order's address is
     * fixed from here on: a payment does not say which quote it followed, so the shopper must not be able to get two
     * that differ. Needs a transaction.
     */
    public static DeliveryDetails quote(Sql sql, OrderId id, DeliveryDetails given) {
        OrderRow order = lock(sql, id).orElseThrow(() -> Refusal.notFound("order"));
        DeliveryDetails present = of(sql, id);
        if (order.status() != OrderStatus.HELD) {
            return present;
        }
        DeliveryDetails details = given.equals(DeliveryDetails.NONE)
                ? present
                : TypedDetails.tidy(new DeliveryDetails(
                        given.address() == null ? present.address() : given.address(),
                        given.invoice() == null ? present.invoice() : given.invoice()));
        if (details.address() != null && !(details.equals(present) && isQuoted(sql, id))) {
            replace(sql, id, details);
            sql.update("REPLACE INTO quoted_orders VALUES (?, ?)", id.saleId(), id.serial());
        }
        return details;
    }

    DeliveryDetails saved(long shopperId) {
        return database.call(sql -> saved(sql, shopperId));
    }

    private static DeliveryDetails saved(Sql sql, long shopperId) {
        return sql.first("SELECT content AS details FROM saved_details WHERE shopper_id = ?", Details::read, shopperId)
                .orElse(DeliveryDetails.NONE);
    }

    DeliveryDetails save(long shopperId, UnaryOperator<DeliveryDetails> edit) {
        return database.transaction(sql -> {
            copyToOrders(sql, shopperId);
            DeliveryDetails details = TypedDetails.tidy(edit.apply(saved(sql, shopperId)));
            sql.update("REPLACE INTO saved_details VALUES (?, ?)", shopperId, Json.text(details));
            return details;
        });
    }

    void forget(long shopperId) {
        database.write(sql -> {
            copyToOrders(sql, shopperId);
            sql.update("DELETE FROM saved_details WHERE shopper_id = ?", shopperId);
        });
    }

    /** 404 unless the order is this shopper's. */
    OrderDelivery ofOwnOrder(OrderId id, long shopperId) {
        return database.call(sql -> {
            OrderRow order = own(OrderRow.find(sql, id), shopperId);
            return new OrderDelivery(of(sql, id), awaitsPayment(order) && !isQuoted(sql, id));
        });
    }

    /** Only before a quote or a payment, since shipping and tax depend on the details. */
    DeliveryDetails changeOwnOrder(OrderId id, long shopperId, UnaryOperator<DeliveryDetails> edit) {
        return database.transaction(sql -> {
            OrderRow order = own(lock(sql, id), shopperId);
            DeliveryDetails present = of(sql, id);
            DeliveryDetails details = TypedDetails.tidy(edit.apply(present));
            if (!awaitsPayment(order)) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "The order is " + Json.name(order.status()) + "; only the shop can change its address");
            }
            if (!details.equals(present) && isQuoted(sql, id)) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "The checkout has been told the order's address; only the checkout or the shop can change it");
            }
            return replace(sql, id, details);
        });
    }

    DeliveryDetails correct(OrderId id, UnaryOperator<DeliveryDetails> edit) {
        return database.transaction(sql -> {
            if (lock(sql, id).orElseThrow(() -> Refusal.notFound("order")).trackingNumber() != null) {
                throw new Refusal(ErrorCode.WRONG_STATE, "The order has been shipped");
            }
            return replace(sql, id, TypedDetails.tidy(edit.apply(of(sql, id))));
        });
    }

    private static boolean awaitsPayment(OrderRow order) {
        return order.live() && order.status() != OrderStatus.PAID && order.status() != OrderStatus.REFUNDED;
    }

    private static boolean isQuoted(Sql sql, OrderId id) {
        return sql.number(
                        "SELECT COUNT(*) FROM quoted_orders WHERE sale_id = ? AND serial = ?", id.saleId(), id.serial())
                > 0;
    }

    private static OrderRow own(Optional<OrderRow> order, long shopperId) {
        return order.filter(found -> found.shopperId() == shopperId).orElseThrow(() -> Refusal.notFound("order"));
    }

    private static Optional<OrderRow> lock(Sql sql, OrderId id) {
        return sql.first(
                "SELECT * FROM orders WHERE sale_id = ? AND serial = ? FOR UPDATE",
                OrderRow::read,
                id.saleId(),
                id.serial());
    }

    /** Gives the order details of its own. */
    public static DeliveryDetails replace(Sql sql, OrderId id, DeliveryDetails details) {
        sql.update("REPLACE INTO order_details VALUES (?, ?, ?)", id.saleId(), id.serial(), Json.text(details));
        return details;
    }

    private static void copyToOrders(Sql sql, long shopperId) {
        sql.first(
                        "SELECT content FROM saved_details WHERE shopper_id = ? FOR UPDATE",
                        row -> row.getString(1),
                        shopperId)
                .ifPresent(old -> sql.insertAll(
                        "INSERT INTO order_details",
                        sql.list(
                                "SELECT o.sale_id, o.serial FROM orders o" + JOIN
                                        + "WHERE o.shopper_id = ? AND own.content IS NULL",
                                row -> new Object[] {row.getLong(1), row.getLong(2), old},
                                shopperId),
                        "ON DUPLICATE KEY UPDATE content = content"));
    }
}
