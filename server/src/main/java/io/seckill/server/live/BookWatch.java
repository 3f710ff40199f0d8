package io.seckill.server.live;

import io.seckill.model.Ids;
import io.seckill.model.live.BooksState;
import io.seckill.model.sale.Audit;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.stock.Auditor;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Audits sales in the background, and counts their paid orders. An audit grows with a sale's size, so audits get a fixed
 * slice of time: a small sale is checked every second, and a very large one now and then.
 */
final class BookWatch {
    private static final Logger LOG = LoggerFactory.getLogger(BookWatch.class);

    /** A second of checking is paid for with this many of rest. */
    private static final int REST_IF_WATCHED = 20;

    private static final int REST_IF_UNWATCHED = 100;

    /** An audit reads the whole outbox in one call, which would hold Redis up. */
    private static final int MAX_QUEUED = 5000;

    private static final long MAX_CREDIT_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long WATCHED_AGE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long UNWATCHED_AGE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private record Check(BooksState books, long version, long atNanos) {}

    private record Paid(long orders, long version, long restedNanos) {}

    private final Database database;
    private final Revisions revisions;
    private final Auditor auditor;
    private final Map<Long, Check> checks = new ConcurrentHashMap<>();
    private final Map<Long, Paid> paid = new ConcurrentHashMap<>();

    /** Apart for watched sales, which must not wait while a large one that nobody watches is paid for. */
    private final Map<Boolean, Long> restedNanos = new HashMap<>();

    BookWatch(Database database, Revisions revisions, Auditor auditor) {
        this.database = database;
        this.revisions = revisions;
        this.auditor = auditor;
    }

    BooksState books(long saleId) {
        Check check = checks.get(saleId);
        return check == null ? BooksState.UNCHECKED : check.books;
    }

    Set<Long> unbalanced() {
        return checks.keySet().stream()
                .filter(saleId -> books(saleId) == BooksState.UNBALANCED)
                .collect(Collectors.toSet());
    }

    long paidOrders(long saleId) {
        Paid known = paid.get(saleId);
        return known == null ? 0 : known.orders;
    }

    void round(Map<Long, Sample> samples, Set<Long> watched) {
        checks.keySet().retainAll(samples.keySet());
        long nowNanos = System.nanoTime();
        paid.keySet().retainAll(samples.keySet());
        samples.values().stream().filter(sample -> isWatched(sample, watched)).forEach(this::countPaid);
        List<Sample> due = samples.values().stream()
                .filter(sample -> isDue(sample, isWatched(sample, watched), nowNanos))
                .sorted(Comparator.comparing((Sample sample) ->
                                !watched.contains(sample.sale().id()))
                        .thenComparingLong(sample -> -age(sample, nowNanos)))
                .toList();
        for (Sample sample : due) {
            long beganNanos = System.nanoTime();
            boolean isWatched = isWatched(sample, watched);
            long rested = Math.max(restedNanos.getOrDefault(isWatched, Long.MIN_VALUE), beganNanos - MAX_CREDIT_NANOS);
            if (beganNanos < rested) {
                continue;
            }
            if (!revisions.ledgerReachable() || !check(sample)) {
                return;
            }
            restedNanos.put(
                    isWatched,
                    rested + (System.nanoTime() - beganNanos) * (isWatched ? REST_IF_WATCHED : REST_IF_UNWATCHED));
        }
    }

    /** The funnel shows it every second, so it does not wait for an audit. It grows with the sale, so it rests like one. */
    private void countPaid(Sample sample) {
        SaleRow sale = sample.sale();
        Paid known = paid.get(sale.id());
        long beganNanos = System.nanoTime();
        boolean due = known == null || (known.version != sale.version() && beganNanos - known.restedNanos >= 0);
        if (due && revisions.ledgerReachable()) {
            long orders = database.call(sql -> Replay.paidOrders(sql, sale.id()));
            paid.put(
                    sale.id(),
                    new Paid(orders, sale.version(), beganNanos + (System.nanoTime() - beganNanos) * REST_IF_WATCHED));
        }
    }

    private static boolean isWatched(Sample sample, Set<Long> watched) {
        return watched.contains(sample.sale().id()) || (sample.real() && watched.contains(NodeSecond.ALL_SALES));
    }

    private boolean isDue(Sample sample, boolean watched, long nowNanos) {
        Check last = checks.get(sample.sale().id());
        if (!watched) {
            return sample.real() && !sample.moved() && age(sample, nowNanos) > UNWATCHED_AGE_NANOS;
        }
        return sample.stock().queued() <= MAX_QUEUED
                && (last == null
                        || last.version != sample.sale().version()
                        || age(sample, nowNanos) > WATCHED_AGE_NANOS);
    }

    private long age(Sample sample, long nowNanos) {
        Check last = checks.get(sample.sale().id());
        return last == null ? Long.MAX_VALUE : nowNanos - last.atNanos;
    }

    /** False while a service is down. */
    private boolean check(Sample sample) {
        long saleId = sample.sale().id();
        try {
            Audit audit = auditor.audit(saleId);
            if (!audit.balanced() && books(saleId) != BooksState.UNBALANCED) {
                LOG.warn("The books of {} do not balance: {}", Ids.SALE.format(saleId), audit.problems());
            }
            countPaid(sample);
            BooksState books = audit.balanced() ? BooksState.BALANCED : BooksState.UNBALANCED;
            checks.put(saleId, new Check(books, sample.sale().version(), System.nanoTime()));
        } catch (Refusal expected) {
            // A rehearsal that has just been deleted.
        } catch (Outage e) {
            return false;
        }
        return true;
    }
}
