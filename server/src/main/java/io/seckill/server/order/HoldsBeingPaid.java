package io.seckill.server.order;

import io.seckill.model.ErrorCode;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What the end of a hold needs to know of the attempts to pay it: close first, release second. An attempt is added only
 * under the lock of its order's row, so whoever holds that lock sees them all.
 */
public final class HoldsBeingPaid {

    /** The attempts that keep an order's hold and address as they are. */
    public static final String UNDER_WAY = "state IN ('queued', 'open')";

    public static final Refusal STILL_OPEN = new Refusal(
            ErrorCode.UNAVAILABLE,
            "The payment provider has yet to close the payment that was begun; repeat the request");

    private HoldsBeingPaid() {}

    /** 404 if the order is not stored. */
    public static OrderRow lock(Sql sql, OrderId id) {
        return sql.first(
                        "SELECT * FROM orders WHERE sale_id = ? AND serial = ? FOR UPDATE",
                        OrderRow::read,
                        id.saleId(),
                        id.serial())
                .orElseThrow(() -> Refusal.notFound("order"));
    }

    /** For one who has locked the order's row, after {@link Holds#closePayments}. */
    public static void requireNone(Sql sql, OrderId id) {
        if (any(sql, id)) {
            throw STILL_OPEN;
        }
    }

    /** Expiry drops the timer of a hold that is being paid, so each end of an attempt, and each moved deadline, sets a new one. */
    public static void setTimers(Sql sql, Collection<OrderId> orders) {
        sql.update("INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial)"
                + " SELECT expires_at, sale_id, serial, serial FROM orders WHERE " + OrderId.condition(orders)
                + " AND status = 'held' AND expires_at IS NOT NULL");
    }

    /** Drops the copies of a shopper's address. */
    public static void forget(Sql sql, long shopperId) {
        sql.update(
                "UPDATE orders o JOIN payment_attempts a ON a.sale_id = o.sale_id AND a.serial = o.serial SET a.terms = NULL WHERE o.shopper_id = ?",
                shopperId);
    }

    static boolean any(Sql sql, OrderId id) {
        return !serials(sql, OrderId.condition(List.of(id))).isEmpty();
    }

    /**
     * Locks the first of the held orders that meet both conditions and are not being paid. Check them against {@link #serials}
     * afterwards, for an attempt that was added while its order's row was waited for.
     */
    public static List<BookedOrder> lockOthers(Sql sql, String orders, String condition, int most) {
        return sql.list(
                "SELECT * FROM orders o WHERE " + orders + " AND status = 'held' AND " + condition + " AND NOT EXISTS ("
                        + "SELECT 1 FROM payment_attempts a WHERE a.sale_id = o.sale_id AND a.serial = o.serial AND "
                        + UNDER_WAY
                        + ") ORDER BY serial LIMIT ? FOR UPDATE",
                row -> OrderRow.read(row).booked(),
                most);
    }

    /** Those of the orders that meet the condition and are being paid. */
    public static Set<Long> serials(Sql sql, String orders) {
        return Set.copyOf(sql.list(
                "SELECT serial FROM payment_attempts WHERE " + orders + " AND " + UNDER_WAY, row -> row.getLong(1)));
    }

    /** Has the providers asked to close the attempts that meet the condition. Asking again keeps their place. */
    public static void askToClose(Sql sql, String attempts, long nowMillis) {
        sql.update(
                "UPDATE payment_attempts FORCE INDEX (payment_attempts_order) SET errand = 'close', due_at = ?, closing_since = ? WHERE "
                        + attempts + " AND " + UNDER_WAY + " AND closing_since IS NULL",
                nowMillis,
                nowMillis);
    }
}
