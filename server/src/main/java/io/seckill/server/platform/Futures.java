package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Moves between threads, for what Vert.x's futures do not do themselves. */
public final class Futures {
    private Futures() {}

    /** Completes on the calling event loop. A virtual thread needs no such help, since it awaits. */
    public static <T> Future<T> onCaller(Future<T> future) {
        if (!Context.isOnEventLoopThread()) {
            return future;
        }
        Context caller = requireNonNull(Vertx.currentContext());
        Promise<T> here = Promise.promise();
        future.onComplete((result, failure) -> caller.runOnContext(_ -> here.complete(result, failure)));
        return here.future();
    }

    /** A timeout on the calling context's timers. {@link Future#timeout} would wake another thread for a future that has no context. */
    public static <T> Future<T> within(Duration deadline, Future<T> future) {
        Vertx vertx = requireNonNull(Vertx.currentContext()).owner();
        Promise<T> first = Promise.promise();
        long timer = vertx.setTimer(deadline.toMillis(), _ -> first.tryFail(new TimeoutException()));
        future.andThen(_ -> vertx.cancelTimer(timer)).onComplete(first::tryComplete, first::tryFail);
        return first.future();
    }

    /** Turns whatever the call throws, an {@link Error} included, into a failed future. */
    public static <T> Future<T> attempt(Supplier<Future<T>> call) {
        try {
            return call.get();
        } catch (Throwable e) {
            return Future.failedFuture(e);
        }
    }

    /** On a virtual-thread verticle, awaits work that computes for long or blocks, while its other tasks go on. */
    public static <T> T aside(Supplier<T> work) {
        Context context = Vertx.currentContext();
        return context == null
                ? work.get()
                : context.executeBlocking(work::get, false).await();
    }

    /** On a virtual-thread verticle, lets its other tasks go on meanwhile. */
    public static void sleep(long millis) {
        Context context = Vertx.currentContext();
        if (context == null) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
        } else if (millis > 0) {
            context.owner().timer(millis).await();
        }
    }

    /** Runs tasks on threads of a worker pool, in any order. */
    public static Executor executor(WorkerExecutor pool) {
        return task -> pool.executeBlocking(Executors.callable(task), false);
    }
}
