package io.seckill.server.report;

import io.seckill.server.ledger.OrderRow;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.platform.Sql;
import java.util.List;

/** Finds orders of one sale along the primary key, passing as few others as it can. */
record SaleScan(Sql sql, long saleId) {
    private static final int FEW_RANGES = 200;

    List<OrderRow> newest(String condition, int most) {
        return first(condition, "DESC", most);
    }

    /** The newest holds up to a serial, in no order. */
    List<OrderRow> held(long highestSerial, int most) {
        String held = "status = 'held' AND serial <= " + highestSerial;
        String usual = " AND " + whereHoldsLie();
        List<OrderRow> found = newest(held + usual, most);
        if (found.size() == most) {
            return found;
        }
        // A hold from a time when the sale had no payment window has no timer. Each has a unit, so this bounds their
        // number.
        long elsewhere = sql.number(
                "SELECT held - (SELECT COALESCE(SUM(quantity), 0) FROM orders WHERE sale_id = ? AND status = 'held'"
                        + usual + ") FROM sales WHERE id = ?",
                saleId,
                saleId);
        if (elsewhere <= 0) {
            return found;
        }
        // Where all of them fit, their order does not matter, and InnoDB reads forwards faster than backwards.
        long atMost = found.size() + elsewhere;
        return atMost <= most ? first(held, "ASC", (int) atMost) : newest(held, most);
    }

    /** A hold that can lapse lies within the range of a timer, unless it is being paid. */
    private String whereHoldsLie() {
        String ranges = "(SELECT first_serial, last_serial FROM hold_timers WHERE sale_id = " + saleId
                + " UNION ALL SELECT serial, serial FROM payment_attempts WHERE sale_id = " + saleId + " AND "
                + HoldsBeingPaid.UNDER_WAY + ") ranges";
        List<String> few = sql.list(
                "SELECT * FROM " + ranges + " LIMIT " + (FEW_RANGES + 1),
                row -> " OR serial BETWEEN " + row.getLong(1) + " AND " + row.getLong(2));
        return few.size() <= FEW_RANGES
                ? "(FALSE" + String.join("", few) + ")"
                : "serial >= " + sql.number("SELECT MIN(first_serial) FROM " + ranges);
    }

    /** Finding a few may mean passing them all, which takes half as long without their other columns. */
    private List<OrderRow> first(String condition, String direction, int most) {
        return sql.list(
                "SELECT o.* FROM (SELECT sale_id, serial FROM orders WHERE sale_id = ? AND " + condition
                        + " ORDER BY serial " + direction
                        + " LIMIT ?) found STRAIGHT_JOIN orders o ON o.sale_id = found.sale_id AND o.serial = found.serial",
                OrderRow::read,
                saleId,
                most);
    }
}
