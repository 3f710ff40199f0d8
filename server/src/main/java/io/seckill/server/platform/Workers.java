package io.seckill.server.platform;

import io.seckill.model.ErrorCode;
import io.vertx.core.Future;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Threads for blocking work, behind a bounded queue. Work that does not fit, or has waited too long, gets a 503. */
public final class Workers implements AutoCloseable {
    private static final long MAX_WAIT_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final Refusal OVERLOADED = new Refusal(ErrorCode.OVERLOADED);

    private final ThreadPoolExecutor pool;

    public Workers(String name, int threads, int queueLength) {
        AtomicInteger count = new AtomicInteger();
        pool = new ThreadPoolExecutor(
                threads, threads, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>(queueLength), task -> {
                    Thread thread = new Thread(task, name + "-" + count.incrementAndGet());
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
    }

    /** Completes on the calling event loop. */
    public <T> Future<T> submit(Supplier<T> work) {
        return Futures.onContext(supply(work));
    }

    /** Completes on the worker. */
    public <T> CompletableFuture<T> supply(Supplier<T> work) {
        long queuedNanos = System.nanoTime();
        try {
            return CompletableFuture.supplyAsync(
                    () -> {
                        if (System.nanoTime() - queuedNanos > MAX_WAIT_NANOS) {
                            throw OVERLOADED;
                        }
                        return work.get();
                    },
                    pool);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(OVERLOADED);
        }
    }

    public int waiting() {
        return pool.getQueue().size();
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
