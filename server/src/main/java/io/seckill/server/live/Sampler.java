package io.seckill.server.live;

import io.seckill.model.draw.LineCounts;
import io.seckill.model.live.Funnel;
import io.seckill.model.live.StockLevels;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.LineTally;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.live.Queues.Queue;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.StockViews;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stock of the sales that are running or watched. A round costs one query, and asks the gates only while
 * something is queued. Where a service is down, its last figures stand.
 */
final class Sampler {
    /** Longer than any hold can outlast its sale. */
    private static final Duration LONGEST_HOLD = Duration.ofDays(62);

    private static final String SELECT = "SELECT s.*, f.captchas, f.paths, f.attempts, f.orders, " + LineTally.WAITING
            + " FROM sales s LEFT JOIN sale_funnels f ON f.sale_id = s.id WHERE ";

    private record Reading(
            SaleRow sale, Funnel funnel, @Nullable LineCounts line) {}

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final StockViews views;
    private final Queues queues;
    private Map<Long, Reading> readings = Map.of();
    private Map<Long, Queue> queued = Map.of();
    private volatile SortedMap<Long, Sample> samples = new TreeMap<>();
    private volatile boolean sampled;

    Sampler(Database database, Clock clock, Revisions revisions, StockViews views, Queues queues) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        this.views = views;
        this.queues = queues;
    }

    /** The latest round's, by sale; never changed afterwards. */
    Map<Long, Sample> samples() {
        return samples;
    }

    boolean hasSampled() {
        return sampled;
    }

    /** Gives the samples that a sale's series must have. */
    List<Sample> round(Set<Long> watched) {
        long nowMillis = clock.millis();
        readLedger(watched, nowMillis);
        readGates();
        SortedMap<Long, Sample> next = new TreeMap<>();
        readings.forEach((saleId, reading) -> next.put(saleId, sample(reading, nowMillis)));
        samples = next;
        return next.values().stream()
                .filter(sample -> sample.moved() && Archive.hasBegun(sample.sale(), nowMillis))
                .toList();
    }

    private void readLedger(Set<Long> watched, long nowMillis) {
        if (!revisions.ledgerReachable()) {
            return;
        }
        // A sale that has just stopped running is read once more, for its final figures.
        Set<Long> wanted = new HashSet<>(watched);
        wanted.remove(NodeSecond.ALL_SALES);
        samples.values().stream()
                .filter(Sample::running)
                .forEach(sample -> wanted.add(sample.sale().id()));
        try {
            readings = database.call(sql -> {
                Map<Long, Reading> found = read(
                        sql,
                        "s.phase IN ('live', 'closing', 'drawing', 'waitlist') AND COALESCE(s.lobby_opens_at, s.starts_at) <= ?"
                                + " OR s.phase = 'closed' AND s.ends_at > ? AND s.held > 0",
                        nowMillis + Archive.LEAD.toMillis(),
                        nowMillis - LONGEST_HOLD.toMillis());
                wanted.removeAll(found.keySet());
                if (!wanted.isEmpty()) {
                    found.putAll(read(sql, "s.phase <> 'deleted' AND s.id IN " + Sql.in(wanted)));
                }
                return found;
            });
            sampled = true;
        } catch (Outage expected) {
            // The health check reports it.
        }
    }

    private static Map<Long, Reading> read(Sql sql, String condition, Object... arguments) {
        Map<Long, Reading> found = new HashMap<>();
        sql.each(
                SELECT + condition,
                row -> {
                    try {
                        SaleRow sale = SaleRow.read(row);
                        found.put(
                                sale.id(),
                                new Reading(sale, Replay.funnel(row), sale.isFairStart() ? LineTally.read(row) : null));
                    } catch (RuntimeException expected) {
                        // The sale is reported as stuck when it is loaded. The others' figures go on.
                    }
                },
                arguments);
        return found;
    }

    private void readGates() {
        try {
            queued = views.backlog() == 0
                    ? Map.of()
                    : queues.read(readings.values().stream().map(Reading::sale).toList());
        } catch (Outage expected) {
            // The health check reports it.
        }
    }

    private Sample sample(Reading reading, long nowMillis) {
        SaleRow sale = reading.sale;
        Queue queue = queued.getOrDefault(sale.id(), Queue.EMPTY);
        int units = Math.min(queue.units(), sale.available());
        StockLevels stock = new StockLevels(sale.available() - units, units, sale.held(), sale.paid(), sale.returned());
        boolean running = Archive.hasBegun(sale, nowMillis) && (sale.phase() != Phase.CLOSED || sale.held() > 0);
        Sample before = samples.get(sale.id());
        boolean moved = (before == null || (running && !before.running()))
                ? running
                : !stock.equals(before.stock()) || queue.lagMillis() != before.queueLagMillis();
        return new Sample(sale, reading.funnel, stock, queue.lagMillis(), running, moved, reading.line);
    }
}
