package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.live.Trouble;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a task on a verticle's timer, one run at a time. Whatever a run throws is logged once, and it runs again. */
public final class Job {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final long PAUSE_AFTER_FAILURE_MILLIS = 200;
    /** Longer than any statement's deadline. */
    static final Duration STALLED_AFTER = Duration.ofSeconds(150);

    private enum State {
        IDLE,
        RUNNING,
        RUNNING_AND_WOKEN
    }

    private final String name;
    private final Duration period;
    private final Duration stalledAfter;
    private final Supplier<Future<?>> task;
    private final AtomicReference<State> state = new AtomicReference<>(State.IDLE);
    private final AtomicReference<Promise<Void>> nextRun = new AtomicReference<>(Promise.promise());

    private volatile @Nullable Context context;
    private volatile Future<Void> lastRun = Future.succeededFuture();
    private volatile long lastRunNanos;
    private volatile @Nullable Throwable failure;

    public Job(String name, Duration period, Supplier<Future<?>> task) {
        this(name, period, STALLED_AFTER, task);
    }

    Job(String name, Duration period, Duration stalledAfter, Supplier<Future<?>> task) {
        this.name = name;
        this.period = period;
        this.stalledAfter = stalledAfter;
        this.task = task;
    }

    /** The task first runs one period from now, or when woken. The timer ends with the verticle. */
    public void start(Context verticle, Troubles troubles) {
        context = verticle;
        troubles.watch(this);
        verticle.runOnContext(_ -> verticle.owner().setPeriodic(period.toMillis(), _ -> {
            if (state.compareAndSet(State.IDLE, State.RUNNING)) {
                run();
            }
        }));
    }

    /** Runs the task again without waiting for the timer. Any thread may call it. */
    public void wake() {
        Context verticle = context;
        if (verticle != null
                && state.get() != State.RUNNING_AND_WOKEN
                && state.getAndUpdate(now -> now == State.IDLE ? State.RUNNING : State.RUNNING_AND_WOKEN)
                        == State.IDLE) {
            verticle.runOnContext(_ -> run());
        }
    }

    /** The outcome of the first run that begins after this call. */
    public Future<Void> nextRun() {
        return requireNonNull(nextRun.get()).future();
    }

    /** As {@link #nextRun}, and that run comes at once. */
    public Future<Void> runNow() {
        Future<Void> run = nextRun();
        wake();
        return run;
    }

    public boolean healthy() {
        return failure == null;
    }

    /** An outage is the service's trouble, not the job's. */
    Optional<Trouble> trouble() {
        if (!lastRun.isComplete() && System.nanoTime() - lastRunNanos > stalledAfter.toNanos()) {
            return Optional.of(new Trouble(Trouble.Kind.JOB_STALLED, name));
        }
        return Optional.ofNullable(failure)
                .filter(cause -> !expected(cause))
                .map(_ -> new Trouble(Trouble.Kind.JOB_FAILING, name));
    }

    /** Completes when the run that is under way, if any, has ended. */
    Future<Void> stop() {
        context = null;
        return lastRun;
    }

    private void run() {
        Context verticle = context;
        if (verticle == null) {
            return;
        }
        state.set(State.RUNNING);
        Promise<Void> mine = nextRun.getAndSet(Promise.promise());
        lastRunNanos = System.nanoTime();
        lastRun = mine.future();
        Futures.attempt(() -> task.get().<Void>mapEmpty()).onComplete((_, cause) -> {
            report(cause);
            mine.complete(null, cause);
            if (cause == null) {
                rest(verticle);
            } else if (context != null) {
                verticle.owner().setTimer(PAUSE_AFTER_FAILURE_MILLIS, _ -> rest(verticle));
            }
        });
    }

    private void rest(Context verticle) {
        if (!state.compareAndSet(State.RUNNING, State.IDLE)) {
            verticle.runOnContext(_ -> run());
        }
    }

    private void report(@Nullable Throwable cause) {
        if (cause == null && failure != null) {
            LOG.info("{} works again", name);
        } else if (cause != null && failure == null && context != null) {
            if (expected(cause)) {
                LOG.warn("{} is waiting: {}", name, cause.getMessage());
            } else {
                LOG.error("{} failed", name, Redacted.of(cause));
            }
        }
        failure = cause;
    }

    private static boolean expected(Throwable cause) {
        return cause instanceof Outage || cause instanceof Refusal;
    }

    /** Gives every item its turn, and only then throws the first failure. */
    public static <T> void forEach(Collection<T> items, Consumer<T> work) {
        RuntimeException first = null;
        for (T item : items) {
            try {
                work.accept(item);
            } catch (RuntimeException e) {
                first = requireNonNullElse(first, e);
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
