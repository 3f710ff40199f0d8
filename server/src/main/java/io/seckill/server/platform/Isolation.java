package io.seckill.server.platform;

import io.seckill.model.Ids;
import io.seckill.model.live.Trouble;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one sale's locked or damaged rows from holding up the others. Work that is normally done for many sales together
 * is, once it has failed, done for each of them apart, until it has succeeded for that sale.
 */
public final class Isolation {
    static final int MAX_WAITING = 4096;

    private static final Logger LOG = LoggerFactory.getLogger(Isolation.class);
    private static final Duration REST = Duration.ofSeconds(2);
    /** Spans a rest, a wait for a lock, and the longest pause before an outbox is sent again. */
    private static final Duration SHOWN = Duration.ofSeconds(35);

    private record Turn(Future<?> outcome, long beganNanos) {}

    private final String work;
    private final Inbox inbox;
    private final Troubles troubles;
    private final Set<Long> suspects = ConcurrentHashMap.newKeySet();
    private final Map<Long, Turn> turns = new ConcurrentHashMap<>();
    private final Map<Long, Long> failedNanos = new ConcurrentHashMap<>();

    Isolation(String work, Inbox inbox, Troubles troubles) {
        this.work = work;
        this.inbox = inbox;
        this.troubles = troubles;
    }

    /** The sales that must be left out of any batch. */
    public Set<Long> suspects() {
        return Collections.unmodifiableSet(suspects);
    }

    /** Takes the failure of a batch of these sales, and throws it again if it is no single sale's. */
    public void blame(Collection<Long> saleIds, RuntimeException failure) {
        if (!mayBeOneSales(failure)) {
            throw failure;
        }
        suspects.addAll(saleIds);
    }

    /** Starts the work for each sale that is neither busy nor resting after a failure. Nobody need await it. */
    public Future<?> each(Collection<Long> saleIds, LongConsumer task) {
        List<Future<?>> started = new ArrayList<>();
        for (long saleId : saleIds) {
            Turn turn = turns.get(saleId);
            Long failed = failedNanos.get(saleId);
            if (turn != null && System.nanoTime() - turn.beganNanos > Job.STALLED_AFTER.toNanos()) {
                troubles.note(stuck(saleId), SHOWN);
            } else if (turn == null && (failed == null || System.nanoTime() - failed > REST.toNanos())) {
                started.add(alone(saleId, () -> {
                    task.accept(saleId);
                    return true;
                }));
            }
        }
        return Future.join(started);
    }

    /** A sale has one turn at a time, so it takes one place however much waits on it. Those who wait share its failure. */
    public <T> Future<T> alone(long saleId, Supplier<T> task) {
        Promise<T> result = Promise.promise();
        Turn earlier = turns.putIfAbsent(saleId, new Turn(result.future(), System.nanoTime()));
        if (earlier != null) {
            return Futures.onCaller(earlier.outcome).compose(_ -> alone(saleId, task));
        }
        return inbox.submit(task).andThen((value, failure) -> {
            record(saleId, failure);
            turns.remove(saleId);
            result.complete(value, failure);
        });
    }

    private void record(long saleId, @Nullable Throwable failure) {
        if (failure == null) {
            suspects.remove(saleId);
            if (failedNanos.remove(saleId) != null) {
                troubles.clear(stuck(saleId));
            }
        } else if (mayBeOneSales(failure)) {
            troubles.note(stuck(saleId), SHOWN);
            if (failedNanos.put(saleId, System.nanoTime()) == null) {
                LOG.error(
                        "{} failed for {}; the other sales go on", work, Ids.SALE.format(saleId), Redacted.of(failure));
            }
        }
    }

    private static boolean mayBeOneSales(Throwable failure) {
        return switch (failure) {
            case Outage outage -> outage.isRowLock();
            case Refusal _, InterruptedException _ -> false;
            default -> true;
        };
    }

    private static Trouble stuck(long saleId) {
        return new Trouble(Trouble.Kind.SALE_STUCK, Ids.SALE.format(saleId));
    }
}
