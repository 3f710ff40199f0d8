package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.order.Holds;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.function.BiConsumer;

/** Erases a shopper's personal data. Their orders and payments stay in the books, under an id that names nobody. */
public record Eraser(Database database, Revisions revisions, Holds holds, BiConsumer<Sql, Long> eraseAccount) {

    /** Awaits. Erasing again is harmless. */
    void erase(long shopperId, Erasure erasure) {
        cancelUnpaid(database.call(sql -> checkedOrders(sql, shopperId, erasure)));
        database.write(sql -> {
            // Again, since a payment may have come before its order was cancelled.
            checkedOrders(sql, shopperId, erasure);
            sql.update("INSERT IGNORE INTO erased_shoppers VALUES (?)", shopperId);
            sql.update("DELETE FROM saved_details WHERE shopper_id = ?", shopperId);
            sql.update(
                    "DELETE own FROM orders o JOIN order_details own ON own.sale_id = o.sale_id AND own.serial = o.serial WHERE o.shopper_id = ?",
                    shopperId);
            // Answers kept for repeated requests are encrypted, so the shopper's cannot be told from others'.
            sql.update("UPDATE idempotency_keys SET answer = NULL WHERE personal");
            eraseAccount.accept(sql, shopperId);
        });
        revisions.refresh();
        // A draw may have given them a hold meanwhile. From now on it passes them over.
        cancelUnpaid(database.call(sql -> orders(sql, shopperId)));
    }

    private static List<OrderRow> orders(Sql sql, long shopperId) {
        // Rehearsals number their own shoppers, who are not people.
        return sql.list(
                "SELECT o.* FROM orders o JOIN sales s ON s.id = o.sale_id WHERE o.shopper_id = ? AND s.rehearsal_shoppers = 0",
                OrderRow::read,
                shopperId);
    }

    private static List<OrderRow> checkedOrders(Sql sql, long shopperId, Erasure erasure) {
        List<OrderRow> orders = orders(sql, shopperId);
        if (orders.isEmpty() && sql.number("SELECT COUNT(*) FROM shoppers WHERE id = ?", shopperId) == 0) {
            throw Refusal.notFound("shopper");
        }
        for (OrderRow order : orders) {
            if (!erasure.evenIfUnshipped()
                    && order.status() == OrderStatus.PAID
                    && order.trackingNumber() == null
                    && Details.of(sql, order.id()).address() != null) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "Order " + order.id()
                                + " is paid and has yet to be shipped; ship or refund it first, or set evenIfUnshipped");
            }
        }
        return orders;
    }

    /** Nobody could sign in to pay for them. */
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
