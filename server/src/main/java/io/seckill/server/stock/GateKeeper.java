package io.seckill.server.stock;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Script;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the gates that are needed built and fed, and erases those that no longer are. */
public final class GateKeeper {
    /** A gate is built this long before its first sale starts. */
    public static final Duration PRELOAD = Duration.ofMinutes(10);

    /** And kept this long after its last one ends, by when every path has expired and no winner can ask it. */
    public static final Duration LINGER = Duration.ofMinutes(15);

    private static final Logger LOG = LoggerFactory.getLogger(GateKeeper.class);
    private static final Script WITHDRAW = Gates.script("withdraw.lua");
    private static final int BUILDERS = 3;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(8);

    private final Platform platform;
    private final Database database;
    private final Gates gates;
    private final Settler settler;
    private final ChangeFeed feed;
    private final Deque<Long> requested = new ArrayDeque<>();
    private final Set<Long> building = ConcurrentHashMap.newKeySet();
    private final List<Job> builders = new CopyOnWriteArrayList<>();

    public GateKeeper(Platform platform, Database database, Gates gates, Settler settler, ChangeFeed feed) {
        this.platform = platform;
        this.database = database;
        this.gates = gates;
        this.settler = settler;
        this.feed = feed;
    }

    public void start() {
        for (int i = 1; i <= BUILDERS; i++) {
            builders.add(platform.every("gate-builder-" + i, Duration.ofSeconds(1), this::buildRequested));
        }
        platform.every("gate-feed", Duration.ofMillis(250), this::feedAll);
        platform.every("gate-retirement", Duration.ofMinutes(1), this::retireFinished);
    }

    /** Has the gate built soon, if it is not usable. */
    synchronized void request(long gateId) {
        if (!building.contains(gateId) && !requested.contains(gateId)) {
            requested.addLast(gateId);
            builders.forEach(Job::wake);
        }
    }

    /** Ahead of the gates that nobody is trying to buy from. */
    synchronized void requestUrgently(long gateId) {
        if (!building.contains(gateId)) {
            requested.remove(gateId);
            requested.addFirst(gateId);
            builders.forEach(Job::wake);
        }
    }

    /** Returns once the gate is usable and has all the ledger's changes. It never overwrites a usable gate. */
    public void preload(long gateId) {
        long startNanos = System.nanoTime();
        while (!(attempt(gateId, false) && feed.feed(gateId))) {
            if (System.nanoTime() - startNanos > PATIENCE_NANOS) {
                throw new Outage("The gate is being rebuilt");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    /** Replaces a gate that disagrees with the ledger. */
    public void rebuild(long gateId) {
        attempt(gateId, true);
    }

    /** Returns once the ledger has all that the gate had accepted when it learnt the latest change. */
    public void drain(long gateId) {
        preload(gateId);
        settler.drain(gateId, () -> {});
    }

    /** Takes units that nobody has reserved off sale and back to the product. */
    public void withdraw(SaleRow sale, int units, String operation) {
        preload(sale.gateId());
        List<Object> reply = gates.runNow(
                WITHDRAW, sale.gateId(), List.of(Long.toHexString(sale.id()), operation, Integer.toString(units)));
        if (reply.get(0).equals("short")) {
            throw tooFewToRemove(Integer.parseInt((String) reply.get(1)));
        }
        settler.drain(sale.gateId(), () -> {});
        if (!database.call(sql -> Intake.knows(sql, sale.id(), operation))) {
            throw new Outage("The gate was lost before the stock was removed");
        }
    }

    /** Has the gate give up units for the waitlist, if nobody has bought them first. */
    public void reclaim(SaleRow sale, int units) {
        gates.runNow(
                WITHDRAW,
                sale.gateId(),
                List.of(
                        Long.toHexString(sale.id()),
                        Entry.Withdrawal.FOR_WAITLIST + UUID.randomUUID(),
                        Integer.toString(units)));
        settler.drain(sale.gateId(), () -> {});
    }

    public static Refusal tooFewToRemove(int available) {
        return new Refusal(
                Problem.of(
                        ErrorCode.NOT_ENOUGH_STOCK,
                        "Only " + available + " units can be removed; the rest are queued, held or paid",
                        "delta"),
                1);
    }

    /** Erases the gate from Redis, if none of its sales needs it. */
    public void retire(long gateId) {
        database.write(sql -> {
            // Erased under the lock, or a sale added meanwhile could be left with a gate that is told of nothing.
            sql.number("SELECT id FROM gates WHERE id = ? FOR UPDATE", gateId);
            if (!finished(sql, "AND g.id = " + gateId).isEmpty()) {
                new Rebuild(database, gates, settler, gateId).erase();
                sql.update("UPDATE gates SET loaded = FALSE WHERE id = ?", gateId);
                sql.update("DELETE FROM gate_changes WHERE gate_id = ?", gateId);
            }
        });
    }

    private List<Long> finished(Sql sql, String condition) {
        return sql.list(
                "SELECT g.id FROM gates g WHERE g.loaded " + condition
                        + " AND NOT EXISTS (SELECT 1 FROM sales s WHERE s.gate_id = g.id"
                        + " AND (s.phase IN ('live', 'closing') OR s.phase IN ('drawing', 'waitlist', 'closed') AND (s.ends_at > ? OR s.rehearsal_shoppers > 0)))",
                row -> row.getLong(1),
                platform.clock().millis() - LINGER.toMillis());
    }

    private void retireFinished() {
        database.call(sql -> finished(sql, "")).forEach(this::retire);
    }

    private boolean attempt(long gateId, boolean force) {
        return new Rebuild(database, gates, settler, gateId).run(force);
    }

    private void buildRequested() {
        for (Long gateId = next(); gateId != null; gateId = next()) {
            try {
                attempt(gateId, false);
            } finally {
                building.remove(gateId);
            }
        }
    }

    private synchronized @Nullable Long next() {
        Long gateId = requested.poll();
        if (gateId != null) {
            building.add(gateId);
        }
        return gateId;
    }

    private void feedAll() {
        for (long gateId : feed.gatesBehind()) {
            if (!feed.feed(gateId)) {
                request(gateId);
            }
        }
        for (long gateId : List.copyOf(settler.contradicted())) {
            LOG.warn("The ledger refused what the gate of {} granted", Long.toHexString(gateId));
            rebuild(gateId);
            settler.contradicted().remove(gateId);
        }
    }
}
