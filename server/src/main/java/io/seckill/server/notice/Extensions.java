package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;

import io.seckill.server.channel.Setup;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.outbox.Deliveries;
import io.seckill.server.outbox.NoticeLog;
import io.seckill.server.outbox.NoticeRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Sql;
import java.util.List;

/** Gives a winner more time, once, when the notice of their win is still waiting to be sent. Calls await. */
record Extensions(Database database, Clock clock, Setup setup, Ledger ledger) {
    private static final int PER_TRANSACTION = 2000;
    private static final String OVERDUE = " FROM notices FORCE INDEX (notices_due) WHERE channel IN ('mail', 'sms')"
            + " AND priority = 0 AND due_at < " + Deliveries.NEVER + " AND extend_at BETWEEN 1 AND ?";

    void step() {
        if (setup.tellsShoppers()) {
            Job.forEach(
                    database.ids("SELECT DISTINCT sale" + OVERDUE, clock.millis()),
                    saleId -> ledger.repeatOnSale(saleId, Extensions::extendSome));
        }
    }

    private static boolean extendSome(Books books, SaleRow sale) {
        Sql sql = books.sql();
        List<NoticeRow> notices = sql.list(
                "SELECT *" + OVERDUE + " AND sale = ? LIMIT ?",
                NoticeRow::read,
                books.nowMillis(),
                sale.id(),
                PER_TRANSACTION);
        if (notices.isEmpty()) {
            return false;
        }
        String held = OrderId.condition(notices.stream()
                        .map(notice -> requireNonNull(notice.orderId()))
                        .toList()) + " AND status = 'held' AND expires_at IS NOT NULL";
        // Not Books.extend, which would use up the one extension that a checkout may ask for.
        sql.update("UPDATE orders SET expires_at = expires_at + ? WHERE " + held, Rules.extensionMillis(sale));
        sql.update("INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial)"
                + " SELECT expires_at, sale_id, MIN(serial), MAX(serial) FROM orders WHERE " + held
                + " GROUP BY sale_id, expires_at");
        NoticeLog.DELIVERIES.set(sql, notices, "extend_at = 0");
        return notices.size() == PER_TRANSACTION;
    }
}
