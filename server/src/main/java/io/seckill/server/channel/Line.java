package io.seckill.server.channel;

import io.seckill.server.platform.Futures;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The queue before a channel's connections. Codes go first, and some connections are for them alone. It stays on one event loop. */
final class Line {
    static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private static final int MAX_WAITING = 10_000;
    private static final int FAILURES_OF_A_TROUBLE = 3;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Attempt BUSY = Attempt.failed("Not sent: too many messages were waiting");

    /** What a channel can take. */
    record Limits(int connections, @Nullable Integer perSecond) {
        int forNotices() {
            return connections - Math.max(1, connections / 5);
        }
    }

    private record Waiting(Supplier<Future<Attempt>> send, Promise<Attempt> outcome, long sinceNanos) {}

    private final Vertx vertx;
    private final Limits limits;
    private final Pace pace = new Pace(System.nanoTime());
    private final Deque<Waiting> codes = new ArrayDeque<>();
    private final Deque<Waiting> notices = new ArrayDeque<>();
    private int busy;
    private int busyWithNotices;
    private boolean timerSet;
    private volatile int failures;
    private volatile long failingSinceNanos;

    Line(Vertx vertx, Limits limits) {
        this.vertx = vertx;
        this.limits = limits;
    }

    Limits limits() {
        return limits;
    }

    Future<Attempt> send(boolean code, Supplier<Future<Attempt>> send) {
        if (codes.size() + notices.size() >= MAX_WAITING) {
            return Future.succeededFuture(BUSY);
        }
        Promise<Attempt> outcome = Promise.promise();
        (code ? codes : notices).add(new Waiting(send, outcome, System.nanoTime()));
        advance();
        return outcome.future();
    }

    /** Whether nothing has got through for long. Any thread may ask. */
    boolean failing() {
        return failures >= FAILURES_OF_A_TROUBLE && System.nanoTime() - failingSinceNanos > PATIENCE.toNanos();
    }

    private void advance() {
        long nowNanos = System.nanoTime();
        turnAwayOverdue(codes, nowNanos);
        turnAwayOverdue(notices, nowNanos);
        while (busy < limits.connections
                && (!codes.isEmpty() || (!notices.isEmpty() && !timerSet && busyWithNotices < limits.forNotices()))) {
            long waitNanos = pace.take(limits.perSecond, System.nanoTime());
            if (waitNanos > 0) {
                advanceAfter(codes.isEmpty() ? Math.max(waitNanos, Pace.BURST_NANOS) : waitNanos);
                return;
            }
            begin(!codes.isEmpty());
        }
    }

    private static void turnAwayOverdue(Deque<Waiting> queue, long nowNanos) {
        while (!queue.isEmpty() && nowNanos - queue.getFirst().sinceNanos > LONGEST_WAIT.toNanos()) {
            queue.removeFirst().outcome.complete(BUSY);
        }
    }

    private void advanceAfter(long nanos) {
        if (!timerSet) {
            timerSet = true;
            vertx.setTimer(TimeUnit.NANOSECONDS.toMillis(nanos) + 1, _ -> {
                timerSet = false;
                advance();
            });
        }
    }

    private void begin(boolean code) {
        Waiting next = (code ? codes : notices).removeFirst();
        int notice = code ? 0 : 1;
        busy++;
        busyWithNotices += notice;
        Futures.attempt(next.send)
                .otherwise(failure -> Attempt.failed("Not sent: " + failure.getMessage()))
                .onSuccess(attempt -> vertx.runOnContext(_ -> {
                    busy--;
                    busyWithNotices -= notice;
                    count(attempt);
                    next.outcome.complete(attempt);
                    advance();
                }));
    }

    private void count(Attempt attempt) {
        pace.ended(attempt, System.nanoTime());
        int before = failures;
        if (before == 0) {
            failingSinceNanos = System.nanoTime();
        }
        failures = attempt.settled() ? 0 : Math.min(before + 1, FAILURES_OF_A_TROUBLE);
    }
}
