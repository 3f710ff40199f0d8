package io.seckill.server.customer;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;

/** A shopper closes their own account. Calls await. */
public record Closing(Eraser eraser) {

    void close(long shopperId) {
        eraser.erase(shopperId, sql -> {
            // With a new account on the same number, they would have the sale's limits afresh.
            if (any(
                    sql,
                    shopperId,
                    "(o.status IN ('paid', 'refunded') OR o.lapsed) AND (SELECT 1 FROM sales running"
                            + " WHERE running.gate_id = s.gate_id AND running.phase NOT IN ('draft', 'closed', 'deleted') LIMIT 1) IS NOT NULL")) {
                throw refusal("sale", "The account can be closed once the sale that it took part in has ended");
            }
            if (Eraser.unshipped(sql, shopperId).isPresent()) {
                throw refusal("unshipped", "A paid order has yet to be shipped");
            }
            if (any(
                    sql,
                    shopperId,
                    "(SELECT 1 FROM payments p WHERE p.sale_id = o.sale_id AND p.serial = o.serial"
                            + " AND p.state = 'owed' LIMIT 1) IS NOT NULL")) {
                throw refusal("refund", "A payment has yet to be refunded");
            }
        });
    }

    private static boolean any(Sql sql, long shopperId, String condition) {
        return sql.number("SELECT COUNT(*)" + Eraser.ORDERS_OF_SHOPPER + " AND " + condition, shopperId) > 0;
    }

    private static Refusal refusal(String obstacle, String detail) {
        return new Refusal(Problem.of(ErrorCode.WRONG_STATE, detail, obstacle), 1);
    }
}
