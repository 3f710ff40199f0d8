package io.seckill.server.ledger;

import io.seckill.model.live.Trouble;
import io.seckill.server.books.Deadlines;
import io.seckill.server.books.Phase;
import io.seckill.server.books.Turns;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The shop's sign of life in the ledger, given by every node that answers shoppers. A gap between two beats is an outage
 * or a step of MySQL's clock. Holds get it back, sales get a step back, and until then nothing is ended by time.
 */
public final class Pulse {
    private static final Logger LOG = LoggerFactory.getLogger(Pulse.class);
    private static final Duration PERIOD = Duration.ofMillis(500);
    private static final long GAP_MILLIS = 3000;
    private static final long SHORT_GAP_MILLIS = 60_000;
    private static final Duration STEP_SHOWN_FOR = Duration.ofMinutes(10);

    /** MySQL's time, which was read between two readings of a clock that never steps. */
    private record Beat(long millis, long askedNanos, long answeredNanos) {
        /** No more than is certain, in either direction. */
        long stepSince(Beat earlier) {
            long passed = millis - earlier.millis;
            return passed
                    - Math.clamp(
                            passed,
                            TimeUnit.NANOSECONDS.toMillis(askedNanos - earlier.answeredNanos),
                            TimeUnit.NANOSECONDS.toMillis(answeredNanos - earlier.askedNanos));
        }
    }

    private final Ledger ledger;
    private final Troubles troubles;
    private @Nullable Beat last;

    public Pulse(Ledger ledger, Troubles troubles) {
        this.ledger = ledger;
        this.troubles = troubles;
    }

    /** For a node that has begun to listen. */
    public void start(Desk desk) {
        desk.every("pulse", PERIOD, this::beat).wake();
    }

    /** Whether any node is answering shoppers. A quick restart leaves no gap, so this allows only one missed beat. */
    public static boolean isBeating(Database database, Clock clock) {
        long nowMillis = clock.millis();
        return nowMillis - database.call(sql -> sql.number("SELECT at FROM pulse")) <= 2 * PERIOD.toMillis();
    }

    /** The time by which to expire holds and end sales. It stands still in a gap until the next beat has accounted for it. */
    public static long accountedMillis(Database database, Clock clock) {
        long nowMillis = clock.millis();
        return database.call(sql -> accountedMillis(sql, nowMillis));
    }

    private static long accountedMillis(Sql sql, long nowMillis) {
        long beatMillis = sql.number("SELECT at FROM pulse");
        return nowMillis - beatMillis > GAP_MILLIS ? beatMillis : nowMillis;
    }

    /** Whether a deadline that has passed fell into a gap, and is about to be moved. */
    public static boolean owesTime(Books books, long saleId, long deadline) {
        return accountedMillis(books.sql(), books.nowMillis()) < deadline
                || books.sql()
                        .first(
                                "SELECT id FROM hold_timers WHERE due_at <= ? AND sale_id = ? AND was_due_at = ? LIMIT 1",
                                row -> row.getLong(1),
                                deadline,
                                saleId,
                                deadline)
                        .isPresent();
    }

    void beat() {
        Beat beat = ledger.transaction(this::account);
        long stepMillis = last == null ? 0 : beat.stepSince(last);
        if (Math.abs(stepMillis) > GAP_MILLIS) {
            LOG.warn("MySQL's clock has stepped by {} ms", stepMillis);
            troubles.note(new Trouble(Trouble.Kind.CLOCK_STEPPED, null), STEP_SHOWN_FOR);
        }
        last = beat;
    }

    private Beat account(Books books) {
        Sql sql = books.sql();
        long previousMillis = sql.number("SELECT at FROM pulse FOR UPDATE");
        long askedNanos = System.nanoTime();
        long nowMillis = sql.number("SELECT FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)");
        Beat beat = new Beat(nowMillis, askedNanos, System.nanoTime());
        long gapMillis = nowMillis - previousMillis;
        if (gapMillis > GAP_MILLIS) {
            markTimers(sql, gapMillis, previousMillis);
            long stepMillis = last == null ? 0 : Math.min(gapMillis, beat.stepSince(last));
            if (stepMillis > GAP_MILLIS) {
                delaySales(books, stepMillis, previousMillis, nowMillis);
            }
        }
        sql.update("UPDATE pulse SET at = ?", nowMillis);
        return beat;
    }

    /**
     * The sweep moves the orders' deadlines. After a short gap, which may be a sign of overload, it leaves each until it is
     * near, by when most have been paid.
     */
    private static void markTimers(Sql sql, long gapMillis, long previousMillis) {
        sql.patient()
                .update(
                        "UPDATE hold_timers SET was_due_at = COALESCE(was_due_at, due_at), lost_millis = lost_millis + ?,"
                                + " due_at = IF(lost_millis < ?, was_due_at - ?, 0) WHERE due_at > ? OR was_due_at IS NOT NULL",
                        gapMillis,
                        SHORT_GAP_MILLIS,
                        Deadlines.GRACE_MILLIS,
                        previousMillis);
    }

    private static void delaySales(Books books, long stepMillis, long previousMillis, long nowMillis) {
        List<Long> saleIds = books.sql()
                .list(
                        "SELECT id FROM sales WHERE phase IN ('live', 'closing', 'drawing', 'waitlist') AND starts_at < ?",
                        row -> row.getLong(1),
                        nowMillis);
        if (!saleIds.isEmpty()) {
            books.lockSales(saleIds);
        }
        saleIds.stream().flatMap(id -> books.find(id).stream()).forEach(sale -> {
            long delayMillis = Deadlines.delayAfterStep(sale, stepMillis, nowMillis);
            books.sql()
                    .update(
                            "UPDATE sales SET ends_at = ends_at + IF(phase = 'live' AND ends_at > ?, ?, 0),"
                                    + " waitlist_ends_at = waitlist_ends_at + IF(waitlist_ends_at > ?, ?, 0) WHERE id = ?",
                            previousMillis,
                            delayMillis,
                            previousMillis,
                            delayMillis,
                            sale.id());
            if (books.publish(sale.id()).phase() == Phase.WAITLIST) {
                // Units that came back while the list looked closed.
                books.apply(sale, Turns.openList(books.of(sale)));
            }
        });
    }
}
