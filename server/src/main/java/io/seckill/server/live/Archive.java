package io.seckill.server.live;

import static java.util.Objects.requireNonNull;

import io.seckill.model.live.Funnel;
import io.seckill.model.live.StockLevels;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.sale.Offers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps sales' series in MySQL. While that is down a bounded number of rows wait, and later ones are dropped. */
public final class Archive {
    /** How long before its start a sale's figures begin. */
    static final Duration LEAD = Duration.ofMinutes(5);

    /** How long after its end requests are still kept, so that reading an old sale's page stores nothing. */
    private static final Duration TAIL = Duration.ofHours(1);

    /** How long after a sale's end its seconds are kept. Its funnel stays for good. */
    private static final Duration KEPT = Duration.ofDays(365);

    private static final int MAX_WAITING_ROWS = 50_000;

    /** Rows that are stored together. Each begins with its sale's id. */
    private record Batch(List<Object[]> requests, List<Object[]> funnels, List<Object[]> levels) {
        int size() {
            return requests.size() + funnels.size() + levels.size();
        }
    }

    private final Database database;
    private final Revisions revisions;
    private final Offers offers;
    private final long nodeId;
    private final Queue<Batch> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waitingRows = new AtomicInteger();

    Archive(Database database, Revisions revisions, Offers offers, long nodeId) {
        this.database = database;
        this.revisions = revisions;
        this.offers = offers;
        this.nodeId = nodeId;
    }

    static boolean hasBegun(SaleRow sale, long nowMillis) {
        return nowMillis >= sale.opensAt() - LEAD.toMillis();
    }

    void addRequests(NodeSecond counted, Map<Long, byte[]> encoded) {
        long millis = counted.second() * 1000;
        Batch batch = new Batch(new ArrayList<>(), new ArrayList<>(), List.of());
        // In order of id, so that nodes lock the funnels in one order.
        counted.sales().forEach((saleId, sale) -> {
            if (hasBegun(sale.sale(), millis) && millis < sale.sale().endsAt() + TAIL.toMillis()) {
                batch.requests.add(
                        new Object[] {saleId, counted.second(), nodeId, requireNonNull(encoded.get(saleId))});
                Funnel funnel = sale.tally().funnel();
                if (funnel.captchas() + funnel.paths() + funnel.attempts() > 0) {
                    batch.funnels.add(
                            new Object[] {saleId, funnel.captchas(), funnel.paths(), funnel.attempts(), funnel.orders()
                            });
                }
            }
        });
        offer(batch);
    }

    void addLevels(long second, Collection<Sample> moved) {
        List<Object[]> rows = new ArrayList<>();
        for (Sample sample : moved) {
            StockLevels stock = sample.stock();
            rows.add(new Object[] {
                sample.sale().id(),
                second,
                stock.available(),
                stock.queued(),
                stock.held(),
                stock.paid(),
                stock.returned(),
                sample.queueLagMillis()
            });
        }
        offer(new Batch(List.of(), List.of(), rows));
    }

    /** Stores all that waits. */
    void write() {
        while (!waiting.isEmpty() && revisions.ledgerReachable()) {
            Batch batch = waiting.element();
            try {
                database.write(sql -> insert(sql, batch));
            } catch (SqlFault e) {
                // A duplicate means that an earlier try was committed, although its answer was lost.
                if (!e.isDuplicate()) {
                    waitingRows.addAndGet(-waiting.remove().size());
                    throw e;
                }
            }
            waitingRows.addAndGet(-waiting.remove().size());
        }
    }

    /** Deletes the series of the sales that closed long ago. Awaits. */
    public static void prune(Database database, long nowMillis) {
        for (String table : List.of("sale_requests", "sale_levels")) {
            database.call(sql -> sql.list(
                            "SELECT id FROM sales s WHERE phase = 'closed' AND ends_at < ? AND (SELECT 1 FROM " + table
                                    + " WHERE sale_id = s.id LIMIT 1) IS NOT NULL",
                            row -> row.getLong(1),
                            nowMillis - KEPT.toMillis()))
                    .forEach(saleId -> database.deleteAll(table + " WHERE sale_id = ?", saleId));
        }
    }

    private void offer(Batch batch) {
        if (batch.size() > 0 && waitingRows.get() < MAX_WAITING_ROWS) {
            waitingRows.addAndGet(batch.size());
            waiting.add(batch);
        }
    }

    private void insert(Sql sql, Batch batch) {
        sql.insertAll("INSERT INTO sale_requests", ofKnownSales(batch.requests), "");
        sql.insertAll(
                "INSERT INTO sale_funnels",
                ofKnownSales(batch.funnels),
                "ON DUPLICATE KEY UPDATE captchas = captchas + VALUES(captchas), paths = paths + VALUES(paths),"
                        + " attempts = attempts + VALUES(attempts), orders = orders + VALUES(orders)");
        // Every working node reads the same stock, and the last reading of each second stands.
        sql.insertAll("REPLACE INTO sale_levels", ofKnownSales(batch.levels), "");
    }

    /** A deleted rehearsal must get no new rows. */
    private List<Object[]> ofKnownSales(List<Object[]> rows) {
        return rows.stream().filter(row -> offers.find((Long) row[0]) != null).toList();
    }
}
