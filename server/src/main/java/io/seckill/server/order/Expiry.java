package io.seckill.server.order;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Isolation;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Ends the holds whose time is up, many sales to a transaction. */
public record Expiry(Database database, Clock clock, Ledger ledger, Isolation isolation) {
    private static final int TIMERS_PER_SWEEP = 100;
    /** So that a wave of expiries never keeps the books locked for long. */
    private static final int ORDERS_PER_SWEEP = 2000;

    private record Timer(long id, long saleId, long firstSerial, long lastSerial) {}

    public void expireDue() {
        Set<Long> apart = Set.copyOf(isolation.suspects());
        isolation.each(apart, saleId -> expire("sale_id = " + saleId, new HashSet<>()));
        Set<Long> inBatch = new HashSet<>();
        try {
            expire(apart.isEmpty() ? "TRUE" : "sale_id NOT IN " + Sql.in(apart), inBatch);
        } catch (RuntimeException e) {
            isolation.blame(inBatch, e);
        }
    }

    /** {@code inBatch} is kept to the sales of the transaction under way. */
    private void expire(String sales, Set<Long> inBatch) {
        String due = "FROM hold_timers WHERE due_at <= ? AND " + sales + " ORDER BY due_at LIMIT ";
        boolean more = !database.ids("SELECT id " + due + 1, clock.millis()).isEmpty();
        while (more) {
            more = ledger.transaction(books -> expireSome(books, due, inBatch));
        }
    }

    private static boolean expireSome(Books books, String dueTimers, Set<Long> inBatch) {
        Sql sql = books.sql();
        List<Timer> timers = sql.list(
                "SELECT id, sale_id, first_serial, last_serial " + dueTimers + TIMERS_PER_SWEEP
                        + " FOR UPDATE SKIP LOCKED",
                row -> new Timer(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                books.nowMillis());
        if (timers.isEmpty()) {
            return false;
        }
        Map<Long, List<Timer>> bySale = timers.stream().collect(Collectors.groupingBy(Timer::saleId));
        inBatch.clear();
        inBatch.addAll(bySale.keySet());
        books.lockSales(bySale.keySet());
        int room = ORDERS_PER_SWEEP;
        List<Long> done = new ArrayList<>();
        for (Map.Entry<Long, List<Timer>> due : bySale.entrySet()) {
            String serials = due.getValue().stream()
                    .map(timer -> "serial BETWEEN " + timer.firstSerial + " AND " + timer.lastSerial)
                    .collect(Collectors.joining(" OR "));
            List<OrderRow> lapsed = sql.list(
                    "SELECT * FROM orders WHERE sale_id = ? AND (" + serials
                            + ") AND status = 'held' AND expires_at <= ? LIMIT ?",
                    OrderRow::read,
                    due.getKey(),
                    books.nowMillis(),
                    room);
            if (!lapsed.isEmpty()) {
                books.find(due.getKey()).ifPresent(sale -> books.release(sale, lapsed, OrderStatus.EXPIRED, true));
            }
            room -= books.find(due.getKey()).isPresent() ? lapsed.size() : 0;
            if (room > 0) {
                due.getValue().forEach(timer -> done.add(timer.id));
            }
        }
        if (!done.isEmpty()) {
            sql.update("DELETE FROM hold_timers WHERE id IN " + Sql.in(done));
        }
        return true;
    }
}
