package io.seckill.server.platform;

import io.seckill.model.ErrorCode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets only so much work run at once, and only so much wait. What does not fit, or has waited too long, gets a 503. */
public final class Inbox {
    private static final long MAX_WAIT_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final Refusal OVERLOADED = new Refusal(ErrorCode.OVERLOADED);

    private final Executor executor;
    private final int atOnce;
    private final int maxWaiting;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private int running;

    public Inbox(Executor executor, int atOnce, int maxWaiting) {
        this.executor = executor;
        this.atOnce = atOnce;
        this.maxWaiting = maxWaiting;
    }

    /** Completes on the calling event loop. */
    public <T> Future<T> submit(Supplier<T> work) {
        long queuedNanos = System.nanoTime();
        Promise<T> result = Promise.promise();
        Runnable task = () -> {
            Future<T> outcome = System.nanoTime() - queuedNanos > MAX_WAIT_NANOS
                    ? Future.failedFuture(OVERLOADED)
                    : Futures.attempt(() -> Future.succeededFuture(work.get()));
            startNext();
            result.handle(outcome);
        };
        Future<T> answer = Futures.onCaller(result.future());
        synchronized (this) {
            if (running == atOnce) {
                return waiting.size() < maxWaiting && waiting.add(task) ? answer : Future.failedFuture(OVERLOADED);
            }
            running++;
        }
        executor.execute(task);
        return answer;
    }

    private void startNext() {
        Runnable next;
        synchronized (this) {
            next = waiting.poll();
            if (next == null) {
                running--;
                return;
            }
        }
        executor.execute(next);
    }

    public synchronized int waiting() {
        return waiting.size();
    }
}
