package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.order.Holds;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Erases a shopper's personal data. Their orders and payments stay in the books, under an id that names nobody.
 *
 * @param elsewhere what other features keep of a shopper, erased in this order in the same transaction
 */
public record Eraser(Database database, Revisions revisions, Holds holds, List<BiConsumer<Sql, Long>> elsewhere) {

    /** Takes the shopper's id. Rehearsals number their own shoppers, who are not people. */
    public static final String ORDERS_OF_SHOPPER =
            " FROM orders o JOIN sales s ON s.id = o.sale_id WHERE o.shopper_id = ? AND s.rehearsal_shoppers = 0";

    /** A paid order that could no longer be sent without its address. */
    public static Optional<OrderId> unshipped(Sql sql, long shopperId) {
        return orders(sql, shopperId).stream()
                .filter(order -> order.status() == OrderStatus.PAID && order.trackingNumber() == null)
                .map(OrderRow::id)
                .filter(id -> Details.of(sql, id).address() != null)
                .findFirst();
    }

    void erase(long shopperId, Erasure erasure) {
        erase(shopperId, sql -> {
            if (orders(sql, shopperId).isEmpty()
                    && sql.number("SELECT COUNT(*) FROM shoppers WHERE id = ?", shopperId) == 0) {
                throw Refusal.notFound("shopper");
            }
            unshipped(sql, shopperId).filter(_ -> !erasure.evenIfUnshipped()).ifPresent(id -> {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "Order " + id
                                + " is paid and has yet to be shipped; ship or refund it first, or set evenIfUnshipped");
            });
        });
    }

    /** Awaits. Erasing again is harmless. {@code check} refuses by throwing. */
    public void erase(long shopperId, Consumer<Sql> check) {
        cancelUnpaid(database.call(sql -> {
            check.accept(sql);
            return orders(sql, shopperId);
        }));
        database.write(sql -> {
            // Again, since a payment may have come before its order was cancelled.
            check.accept(sql);
            sql.number("SELECT id FROM shoppers WHERE id = ? FOR UPDATE", shopperId);
            sql.update("INSERT IGNORE INTO erased_shoppers VALUES (?)", shopperId);
            AddressBooks.erase(sql, shopperId);
            Households.erase(sql, shopperId);
            sql.update(
                    "DELETE own FROM orders o JOIN order_details own ON own.sale_id = o.sale_id AND own.serial = o.serial WHERE o.shopper_id = ?",
                    shopperId);
            // Answers kept for repeated requests are encrypted, so the shopper's cannot be told from others'.
            sql.update("UPDATE idempotency_keys SET answer = NULL WHERE personal");
            elsewhere.forEach(erase -> erase.accept(sql, shopperId));
        });
        revisions.refresh();
        // A draw may have given them a hold meanwhile. From now on it passes them over.
        cancelUnpaid(database.call(sql -> orders(sql, shopperId)));
    }

    private static List<OrderRow> orders(Sql sql, long shopperId) {
        return sql.list("SELECT o.*" + ORDERS_OF_SHOPPER, OrderRow::read, shopperId);
    }

    /** Nobody could sign in to pay for them. Cancelling first has the provider close a payment that has begun. */
    private void cancelUnpaid(List<OrderRow> orders) {
        orders.stream().filter(OrderRow::live).forEach(this::cancelIfUnpaid);
    }

    private void cancelIfUnpaid(OrderRow order) {
        try {
            holds.cancel(order.id(), false);
        } catch (Refusal refusal) {
            // It is paid, or in a draw whose entries have closed.
            if (refusal.problem().code() != ErrorCode.WRONG_STATE) {
                throw refusal;
            }
        }
    }
}
