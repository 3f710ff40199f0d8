package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.OrderDelivery;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.order.Holds;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Addresses and invoice details. An order's copy is made on write: it reads the shopper's saved details until those
 * change, and the change first hands it the old ones. Calls await.
 */
public record Details(Database database, Holds holds) {
    /** Joined to {@code orders o}, with {@link #COLUMN} selected, it gives {@link #read} an order's details. */
    public static final String JOIN =
            " LEFT JOIN order_details own ON own.sale_id = o.sale_id AND own.serial = o.serial"
                    + " LEFT JOIN saved_details saved ON saved.shopper_id = o.shopper_id ";

    public static final String COLUMN = "COALESCE(own.content, saved.content) AS details";

    public static DeliveryDetails read(Row row) {
        String json = row.stringOrNull("details");
        return json == null ? DeliveryDetails.NONE : Json.read(json, DeliveryDetails.class);
    }

    /** Whom the details of {@link #read} name. */
    public static @Nullable String recipient(Row row) {
        PostalAddress address = read(row).address();
        return address == null ? null : address.recipient();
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
        OrderRow order = HoldsBeingPaid.lock(sql, id);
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

    /** 404 unless the order is this shopper's. */
    OrderDelivery ofOwnOrder(OrderId id, long shopperId) {
        return database.call(sql -> {
            OrderRow order = own(OrderRow.find(sql, id), shopperId);
            return new OrderDelivery(of(sql, id), awaitsPayment(order) && !isQuoted(sql, id));
        });
    }

    /** Only before a quote or a payment, since shipping and tax depend on the details. */
    DeliveryDetails changeOwnOrder(OrderId id, long shopperId, UnaryOperator<DeliveryDetails> edit) {
        return change(id, sql -> {
            OrderRow order = own(Optional.of(HoldsBeingPaid.lock(sql, id)), shopperId);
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
            return details;
        });
    }

    DeliveryDetails correct(OrderId id, UnaryOperator<DeliveryDetails> edit) {
        return change(id, sql -> {
            if (HoldsBeingPaid.lock(sql, id).trackingNumber() != null) {
                throw new Refusal(ErrorCode.WRONG_STATE, "The order has been shipped");
            }
            return TypedDetails.tidy(edit.apply(of(sql, id)));
        });
    }

    /**
     * A payment that has begun was priced for the old address, so its provider closes it first, while no row is locked.
     *
     * @param wanted locks the order, refuses if it may not change, and gives its new details
     */
    private DeliveryDetails change(OrderId id, Function<Sql, DeliveryDetails> wanted) {
        if (database.transaction(sql -> moves(sql, id, wanted.apply(sql)))) {
            holds.closePayments(id);
        }
        return database.transaction(sql -> {
            DeliveryDetails details = wanted.apply(sql);
            if (moves(sql, id, details)) {
                HoldsBeingPaid.requireNone(sql, id);
            }
            return replace(sql, id, details);
        });
    }

    private static boolean moves(Sql sql, OrderId id, DeliveryDetails next) {
        return !Objects.equals(of(sql, id).address(), next.address());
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

    /** Gives the order details of its own. */
    public static DeliveryDetails replace(Sql sql, OrderId id, DeliveryDetails details) {
        sql.update(
                "REPLACE INTO order_details (sale_id, serial, content) VALUES (?, ?, ?)",
                id.saleId(),
                id.serial(),
                Json.text(details));
        return details;
    }

    /** Before the saved details change. */
    static void copyToOrders(Sql sql, long shopperId) {
        sql.first(
                        "SELECT content FROM saved_details WHERE shopper_id = ? FOR UPDATE",
                        row -> row.getString(1),
                        shopperId)
                .ifPresent(old -> sql.insertAll(
                        "INSERT INTO order_details (sale_id, serial, content)",
                        sql.list(
                                "SELECT o.sale_id, o.serial FROM orders o" + JOIN
                                        + "WHERE o.shopper_id = ? AND own.content IS NULL",
                                row -> new Object[] {row.getLong(1), row.getLong(2), old},
                                shopperId),
                        "ON DUPLICATE KEY UPDATE content = content"));
    }
}
