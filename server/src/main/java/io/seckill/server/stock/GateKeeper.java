package io.seckill.server.stock;

import io.seckill.model.ErrorCode;
import io.seckill.server.books.Phase;
import io.seckill.server.books.SaleBook;
import io.seckill.server.books.Supply;
import io.seckill.server.books.Turns;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the gates that are needed built and fed, and erases those that no longer are. */
public final class GateKeeper extends DeskVerticle {
    /** A gate is built this long before its first sale or lobby opens. */
    public static final Duration PRELOAD = Duration.ofMinutes(10);

    /** And kept this long after its last one ends, by when every path has expired and no winner can ask it. */
    public static final Duration LINGER = Duration.ofMinutes(15);

    private static final Logger LOG = LoggerFactory.getLogger(GateKeeper.class);

    private static final int BUILDERS = 3;
    private static final int CONNECTIONS = BUILDERS + 1;
    private static final int OUTDATED_AT_ONCE = 100;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(8);

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final Gates gates;
    private final BuildQueue builds;
    private final ChangeFeed feed;
    private final Settler settler;
    /** Gates that granted what the ledger refused. */
    private final Set<Long> contradicted = ConcurrentHashMap.newKeySet();

    public GateKeeper(MySql server, Clock clock, Revisions revisions, StockVerticle stock, Troubles troubles) {
        super(new Desk(troubles));
        this.clock = clock;
        this.revisions = revisions;
        database = server.database(CONNECTIONS);
        gates = stock.gates();
        builds = stock.builds();
        feed = new ChangeFeed(database, gates);
        settler = settler(database);
    }

    @Override
    public Future<?> start() {
        for (int i = 1; i <= BUILDERS; i++) {
            builds.servedBy(desk.every(
                    "gate-builder-" + i,
                    Duration.ofSeconds(1),
                    () -> builds.buildAll(gateId -> attempt(gateId, false))));
        }
        desk.every("gate-feed", Duration.ofMillis(250), this::feedAll);
        desk.every("gate-retirement", Duration.ofMinutes(1), this::retireFinished);
        return Future.succeededFuture();
    }

    /** The books on a verticle's own connections. */
    public Ledger ledger(Database connections) {
        return new Ledger(connections, clock, revisions, new ChangeFeed(connections, gates));
    }

    public Settler settler(Database connections) {
        return new Settler(ledger(connections), gates, new ChangeFeed(connections, gates), contradicted);
    }

    /** Fails unless the gate has the ledger's changes, or sells nothing until it has been rebuilt with them. */
    public void confirm(long gateId) {
        try {
            if (feed.gatesBehind().contains(gateId) && !feed.feed(gateId)) {
                rebuild(gateId);
            }
        } catch (Outage e) {
            throw new Refusal(
                    ErrorCode.UNAVAILABLE,
                    "The change is stored, but may not be in force until Redis can be told of it. Try again to be sure");
        }
    }

    /** Returns once the gate is usable and has all the ledger's changes. It never overwrites a usable gate. */
    public void preload(long gateId) {
        long startNanos = System.nanoTime();
        while (!(attempt(gateId, false) && feed.feed(gateId))) {
            if (System.nanoTime() - startNanos > PATIENCE_NANOS) {
                throw new Outage("The gate is being rebuilt");
            }
            Futures.sleep(20);
        }
    }

    /** Replaces a gate that disagrees with the ledger, unless a builder is at it already. */
    public void rebuild(long gateId) {
        attempt(gateId, true);
    }

    /** These gates sell nothing more until they have been built from the ledger as it is now, which is not awaited. */
    public void outdate(List<Long> gateIds) {
        gateIds.stream()
                .gather(Gatherers.windowFixed(OUTDATED_AT_ONCE))
                .forEach(some ->
                        Future.all(some.stream().map(gates::outdate).toList()).await());
        gateIds.forEach(builds::request);
    }

    /** Returns once the ledger has all that the gate had accepted when it learnt the latest change. */
    public void drain(long gateId) {
        preload(gateId);
        settler.drain(gateId, _ -> {});
    }

    /** Takes units that nobody has reserved off sale and back to the product. */
    public void withdraw(SaleRow sale, int units, String operation) {
        preload(sale.gateId());
        gates.withdraw(sale, operation, units).ifPresent(available -> {
            throw new Refusal(Supply.tooFewToRemove(available), 1);
        });
        settler.drain(sale.gateId(), _ -> {});
        if (!database.call(sql -> Intake.knows(sql, sale.id(), operation))) {
            throw new Outage("The gate was lost before the stock was removed");
        }
    }

    /** Has the gate give up what the sale's waitlist can use of its units, unless they have been bought first. */
    public void serveWaitlist(long saleId, boolean resuming) {
        SaleRow sale = database.call(sql -> SaleRow.find(sql, saleId)).orElse(null);
        if (sale == null || sale.phase() != Phase.LIVE) {
            return;
        }
        int units = wanted(sale, sale.available(), resuming);
        while (units > 0) {
            OptionalInt fewer = gates.withdraw(sale, Entry.Withdrawal.FOR_WAITLIST + UUID.randomUUID(), units);
            if (fewer.isEmpty()) {
                settler.drain(sale.gateId(), _ -> {});
            }
            units = fewer.isEmpty() ? 0 : wanted(sale, fewer.getAsInt(), resuming);
        }
    }

    private int wanted(SaleRow sale, int available, boolean resuming) {
        long nowMillis = clock.millis();
        return database.call(sql -> Turns.wanted(
                new SaleBook(sale, available, new Waitlist(sql, sale.id(), nowMillis), nowMillis), resuming));
    }

    /** Erases the gate from Redis, if none of its sales needs it. */
    public void retire(long gateId) {
        database.write(sql -> {
            // Erased under the lock, or a sale added meanwhile could be left with a gate that is told of nothing.
            sql.number("SELECT id FROM gates WHERE id = ? FOR UPDATE", gateId);
            if (!finished(sql, "AND g.id = " + gateId).isEmpty()) {
                new Rebuild(database, clock, gates, settler, gateId).erase();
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
                clock.millis() - LINGER.toMillis());
    }

    private void retireFinished() {
        Job.forEach(database.call(sql -> finished(sql, "")), this::retire);
    }

    private boolean attempt(long gateId, boolean force) {
        return new Rebuild(database, clock, gates, settler, gateId).run(force);
    }

    private void feedAll() {
        Job.forEach(feed.gatesBehind(), gateId -> {
            if (!feed.feed(gateId)) {
                builds.request(gateId);
            }
        });
        Job.forEach(List.copyOf(contradicted), gateId -> {
            LOG.warn("The ledger refused what the gate of {} granted", Long.toHexString(gateId));
            rebuild(gateId);
            contradicted.remove(gateId);
        });
    }
}
