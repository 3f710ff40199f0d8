package io.seckill.server.platform;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * Where straight, awaiting code runs: the virtual threads of a {@link DeskVerticle}. Its tasks take turns, changing over
 * whenever one awaits, so a task must never hold a lock across an await, nor block by other means.
 */
public final class Desk implements Executor {
    private static final long CLOSING_MILLIS = 1000;
    private static final long SPACING_MILLIS = 6;

    private final Troubles troubles;
    private final List<Context> instances = new CopyOnWriteArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final List<Runnable> lastTasks = new CopyOnWriteArrayList<>();
    private final AtomicBoolean closing = new AtomicBoolean();
    private final Promise<Void> closed = Promise.promise();

    public Desk(Troubles troubles) {
        this.troubles = troubles;
    }

    @Override
    public void execute(Runnable task) {
        next().runOnContext(_ -> task.run());
    }

    public Inbox inbox(int atOnce, int maxWaiting) {
        return new Inbox(this, atOnce, maxWaiting);
    }

    public <Q, A> Batcher<Q, A> batcher(int maxBatch, int maxWaiting, Function<List<Q>, List<A>> answer) {
        return new Batcher<>(this, maxBatch, maxWaiting, awaited(answer));
    }

    /** Its calls are {@link #spaced} until a crowd waits. */
    public <Q, A> Batcher<Q, A> spacedBatcher(int maxBatch, int maxWaiting, Function<List<Q>, List<A>> answer) {
        return new Batcher<>(this, spaced(), maxBatch, maxWaiting, awaited(answer));
    }

    private static <Q, A> Function<List<Q>, Future<List<A>>> awaited(Function<List<Q>, List<A>> answer) {
        return batch -> Future.succeededFuture(answer.apply(batch));
    }

    /**
     * An owner for a {@link Batcher} whose questions trickle in, as they do behind a slower step. It keeps its calls a few
     * milliseconds apart, so that each flush to disk serves many. A lone question still goes at once.
     */
    public Executor spaced() {
        AtomicLong lastNanos = new AtomicLong(System.nanoTime());
        return task -> execute(() -> {
            Futures.sleep(SPACING_MILLIS - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastNanos.get()));
            lastNanos.set(System.nanoTime());
            task.run();
        });
    }

    public Isolation isolation(String work, int atOnce) {
        return new Isolation(work, inbox(atOnce, Isolation.MAX_WAITING), troubles);
    }

    /** The job starts now, or when the verticle is deployed. */
    public synchronized Job every(String name, Duration period, Runnable task) {
        Job job = new Job(name, period, () -> {
            task.run();
            return Future.succeededFuture();
        });
        jobs.add(job);
        if (!instances.isEmpty()) {
            job.start(next(), troubles);
        }
        return job;
    }

    /** Runs when the node stops, after the jobs have. */
    public void atClose(Runnable task) {
        lastTasks.add(task);
    }

    synchronized void join(Context instance) {
        if (instances.isEmpty()) {
            jobs.forEach(job -> job.start(instance, troubles));
        }
        instances.add(instance);
    }

    /** Completes when the runs that are under way have ended. */
    Future<?> stopJobs() {
        return Future.join(jobs.stream().map(Job::stop).toList());
    }

    Future<Void> close() {
        if (closing.compareAndSet(false, true)) {
            stopJobs()
                    .timeout(CLOSING_MILLIS, TimeUnit.MILLISECONDS)
                    .otherwiseEmpty()
                    .await();
            try {
                Job.forEach(lastTasks, Runnable::run);
            } catch (Outage | SqlFault e) {
                LoggerFactory.getLogger(Desk.class).warn("The node's last records were not stored: {}", e.getMessage());
            } finally {
                closed.complete();
            }
        }
        return closed.future();
    }

    private Context next() {
        return instances.get(Math.floorMod(turn.getAndIncrement(), instances.size()));
    }
}
