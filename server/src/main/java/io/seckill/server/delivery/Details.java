package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.OrderDelivery;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.Holds;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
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

    /** Where the household is over its limit, the details are as they were and nothing is fixed. */
    public record Quoted(OrderRow order, DeliveryDetails details, boolean overHouseholdLimit) {}

    /** An order whose row this transaction has locked. */
    private record Locked(OrderRow order, SaleRow sale, DeliveryDetails details) {
        static Locked of(Sql sql, OrderId id) {
            OrderRow order = HoldsBeingPaid.lock(sql, id);
            return sql.first(
                            "SELECT s.*, " + COLUMN + " FROM orders o JOIN sales s ON s.id = o.sale_id" + JOIN
                                    + "WHERE o.sale_id = ? AND o.serial = ?",
                            row -> new Locked(order, SaleRow.read(row), read(row)),
                            id.saleId(),
                            id.serial())
                    .orElseThrow();
        }

        boolean movesTo(DeliveryDetails next) {
            return !Objects.equals(details.address(), next.address());
        }
    }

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

    /** There must be at least one id. */
    public static Map<OrderId, DeliveryDetails> of(Sql sql, Collection<OrderId> ids) {
        Map<OrderId, DeliveryDetails> details = new HashMap<>();
        sql.each(
                "SELECT o.sale_id, o.serial, " + COLUMN + " FROM (SELECT * FROM orders WHERE " + OrderId.condition(ids)
                        + ") o" + JOIN,
                row -> details.put(new OrderId(row.getLong(1), row.getLong(2)), read(row)));
        return details;
    }

    /**
     * What a checkout is to price delivery and tax by, after taking the parts that it gives. A held order's address is
     * fixed from here on: a payment does not say which quote it followed, so the shopper must not be able to get two
     * that differ. Needs a transaction.
     */
    public static Quoted quote(Sql sql, OrderId id, DeliveryDetails given) {
        Locked now = Locked.of(sql, id);
        DeliveryDetails present = now.details;
        if (now.order.status() != OrderStatus.HELD) {
            return new Quoted(now.order, present, false);
        }
        DeliveryDetails details = given.equals(DeliveryDetails.NONE)
                ? present
                : TypedDetails.tidy(new DeliveryDetails(
                        given.address() == null ? present.address() : given.address(),
                        given.invoice() == null ? present.invoice() : given.invoice()));
        boolean chargeable = details.address() != null || !now.sale.requiresAddress();
        if (chargeable && !Households.admit(sql, now.sale, now.order, details)) {
            return new Quoted(now.order, present, true);
        }
        if (details.address() != null && !(details.equals(present) && isQuoted(sql, id))) {
            replace(sql, id, details);
            sql.update("REPLACE INTO quoted_orders VALUES (?, ?)", id.saleId(), id.serial());
        }
        return new Quoted(now.order, details, false);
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
        return change(id, false, (sql, now) -> {
            OrderRow order = own(Optional.of(now.order), shopperId);
            DeliveryDetails present = now.details;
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

    DeliveryDetails correct(OrderId id, UnaryOperator<DeliveryDetails> edit, boolean evenIfOverLimit) {
        return change(id, evenIfOverLimit, (_, now) -> {
            if (now.order.trackingNumber() != null) {
                throw new Refusal(ErrorCode.WRONG_STATE, "The order has been shipped");
            }
            return TypedDetails.tidy(edit.apply(now.details));
        });
    }

    /**
     * A payment that has begun was priced for the old address, so its provider closes it first, while no row is locked.
     *
     * @param wanted refuses if the order may not change, and gives its new details
     */
    private DeliveryDetails change(
            OrderId id, boolean evenIfOverLimit, BiFunction<Sql, Locked, DeliveryDetails> wanted) {
        boolean moves = database.transaction(sql -> {
            Locked now = Locked.of(sql, id);
            DeliveryDetails details = wanted.apply(sql, now);
            // Already here, so that an address which is refused closes no payment.
            if (now.movesTo(details) && !evenIfOverLimit && !Households.allow(sql, now.sale, now.order, details)) {
                throw Households.OVER_LIMIT;
            }
            return now.movesTo(details);
        });
        if (moves) {
            holds.closePayments(id);
        }
        return database.transaction(sql -> {
            Locked now = Locked.of(sql, id);
            DeliveryDetails details = wanted.apply(sql, now);
            if (now.movesTo(details)) {
                HoldsBeingPaid.requireNone(sql, id);
                Households.move(sql, now.sale, now.order, details, evenIfOverLimit);
            }
            return replace(sql, id, details);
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
