package io.seckill.server.order;

import static java.util.Objects.requireNonNull;

import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Deadlines;
import io.seckill.server.books.Exits;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.Pulse;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Isolation;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Ends the holds whose time is up, many sales to a transaction, and gives holds the time that the {@link Pulse} found lost. */
public record Expiry(Database database, Clock clock, Ledger ledger, Isolation isolation) {
    private static final int TIMERS_PER_SWEEP = 100;
    /** So that a wave of expiries never keeps the books locked for long. */
    private static final int ORDERS_PER_SWEEP = 2000;

    private record Timer(
            long id,
            long saleId,
            long firstSerial,
            long lastSerial,
            @Nullable Long wasDueAt,
            long lostMillis) {
        static Timer read(Row row) {
            return new Timer(
                    row.getLong("id"),
                    row.getLong("sale_id"),
                    row.getLong("first_serial"),
                    row.getLong("last_serial"),
                    row.longOrNull("was_due_at"),
                    row.getLong("lost_millis"));
        }

        String serials() {
            return "serial BETWEEN " + firstSerial + " AND " + lastSerial;
        }
    }

    /** While Redis is down a load balancer may hide every node, so no turn ends sooner than one given at {@code redisDownMillis}. */
    public void expireDue(long redisDownMillis) {
        Set<Long> apart = Set.copyOf(isolation.suspects());
        isolation.each(apart, saleId -> expire("sale_id = " + saleId, new HashSet<>(), redisDownMillis));
        Set<Long> inBatch = new HashSet<>();
        try {
            expire(apart.isEmpty() ? "TRUE" : "sale_id NOT IN " + Sql.in(apart), inBatch, redisDownMillis);
        } catch (RuntimeException e) {
            isolation.blame(inBatch, e);
        }
    }

    /** {@code inBatch} is kept to the sales of the transaction under way. */
    private void expire(String sales, Set<Long> inBatch, long redisDownMillis) {
        long untilMillis = Pulse.accountedMillis(database, clock);
        String due = "FROM hold_timers WHERE due_at <= " + untilMillis + " AND " + sales + " ORDER BY due_at LIMIT ";
        boolean more = !database.ids("SELECT id " + due + 1).isEmpty();
        while (more) {
            more = ledger.transaction(books -> {
                List<Timer> timers =
                        books.sql().list("SELECT * " + due + TIMERS_PER_SWEEP + " FOR UPDATE SKIP LOCKED", Timer::read);
                if (!timers.isEmpty()) {
                    inBatch.clear();
                    timers.forEach(timer -> inBatch.add(timer.saleId));
                    books.lockSales(inBatch);
                    timers.stream().filter(timer -> timer.wasDueAt != null).forEach(timer -> restore(books, timer));
                    expireSome(books, timers, untilMillis, redisDownMillis);
                }
                return !timers.isEmpty();
            });
        }
    }

    private static void restore(Books books, Timer timer) {
        long old = requireNonNull(timer.wasDueAt);
        books.find(timer.saleId).filter(SaleRow::isFairStart).ifPresent(sale -> restoreTurns(books, sale, timer, old));
        long deadline = books.find(timer.saleId)
                .map(sale -> Deadlines.afterLosing(sale, old, timer.lostMillis, books.nowMillis()))
                .orElse(old);
        books.sql()
                .update(
                        "UPDATE orders SET expires_at = ? WHERE sale_id = ? AND " + timer.serials()
                                + " AND status = 'held' AND turn IS NULL AND expires_at = ?",
                        deadline,
                        timer.saleId,
                        old);
        books.sql()
                .update(
                        "UPDATE hold_timers SET due_at = ?, was_due_at = NULL, lost_millis = 0 WHERE id = ?",
                        deadline,
                        timer.id);
    }

    /** A turn's time is limited by the claim and not by the payment window, so it gets a timer of its own. */
    private static void restoreTurns(Books books, SaleRow sale, Timer timer, long old) {
        long deadline = Deadlines.ofTurnAfterLosing(sale, old, timer.lostMillis, books.nowMillis());
        int turns = books.sql()
                .update(
                        "UPDATE orders SET expires_at = ? WHERE sale_id = ? AND " + timer.serials()
                                + " AND status = 'held' AND turn = 'open' AND expires_at = ?",
                        deadline,
                        timer.saleId,
                        old);
        if (turns > 0) {
            books.sql()
                    .update(
                            "INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial) SELECT ?, sale_id, first_serial, last_serial FROM hold_timers WHERE id = ?",
                            deadline,
                            timer.id);
        }
    }

    private static void expireSome(Books books, List<Timer> timers, long untilMillis, long redisDownMillis) {
        Sql sql = books.sql();
        Map<Long, List<Timer>> bySale =
                timers.stream().filter(timer -> timer.wasDueAt == null).collect(Collectors.groupingBy(Timer::saleId));
        int room = ORDERS_PER_SWEEP;
        List<Long> done = new ArrayList<>();
        for (Map.Entry<Long, List<Timer>> due : bySale.entrySet()) {
            String serials = due.getValue().stream().map(Timer::serials).collect(Collectors.joining(" OR "));
            String orders = "sale_id = " + due.getKey() + " AND (" + serials + ")";
            List<BookedOrder> late = HoldsBeingPaid.lockOthers(sql, orders, "expires_at <= " + untilMillis, room);
            Set<Long> paying = HoldsBeingPaid.serials(sql, orders);
            closeLate(books, due.getKey(), paying, untilMillis);
            List<BookedOrder> lapsed = late.stream()
                    .filter(order -> !paying.contains(order.serial()))
                    .toList();
            if (!lapsed.isEmpty()) {
                books.find(due.getKey())
                        .ifPresent(sale -> books.apply(sale, Exits.timeUp(books.of(sale), lapsed, redisDownMillis)));
            }
            room -= books.find(due.getKey()).isPresent() ? late.size() : 0;
            // A timer goes as soon as its orders are passed, or each later sweep would pass them again.
            long passed = room > 0
                    ? Long.MAX_VALUE
                    : late.isEmpty() ? 0 : late.getLast().serial();
            due.getValue().stream().filter(timer -> timer.lastSerial <= passed).forEach(timer -> done.add(timer.id));
        }
        if (!done.isEmpty()) {
            sql.update("DELETE FROM hold_timers WHERE id IN " + Sql.in(done));
        }
    }

    /** These orders need no timer meanwhile: each gets a new one when its attempt is served or ends. */
    private static void closeLate(Books books, long saleId, Set<Long> paying, long untilMillis) {
        List<Long> late = paying.isEmpty()
                ? List.of()
                : books.sql()
                        .list(
                                "SELECT serial FROM orders WHERE sale_id = ? AND serial IN " + Sql.in(paying)
                                        + " AND expires_at <= ? FOR UPDATE",
                                row -> row.getLong(1),
                                saleId,
                                untilMillis);
        if (!late.isEmpty()) {
            HoldsBeingPaid.askToClose(
                    books.sql(),
                    "sale_id = " + saleId + " AND serial IN " + Sql.in(late)
                            + " AND NOT (state = 'queued' AND stops_clock)",
                    books.nowMillis());
        }
    }
}
