package io.seckill.server.live;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Call;
import io.seckill.server.web.Door;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts every answer on the event loop that gave it, and has the loops hand in their sheets when asked. */
final class RequestCounter implements Door.Observer {
    private static final long PATIENCE_MILLIS = 250;

    private final class Loop {
        final Context context = requireNonNull(Vertx.currentContext());
        final AtomicLong answered = new AtomicLong();
        Sheet sheet = new Sheet(offers);
        volatile long lagNanos;
        volatile long askedNanos;
        volatile Future<Boolean> handedIn = Future.succeededFuture();

        /** A loop that has yet to answer the last request is not asked again. */
        Future<Boolean> ask() {
            if (handedIn.isComplete()) {
                Promise<Boolean> done = Promise.promise();
                askedNanos = System.nanoTime();
                handedIn = done.future();
                context.runOnContext(_ -> {
                    lagNanos = System.nanoTime() - askedNanos;
                    finished.add(sheet);
                    sheet = new Sheet(offers);
                    done.complete(true);
                });
            }
            return handedIn;
        }

        long lagNanos() {
            return handedIn.isComplete() ? lagNanos : Math.max(lagNanos, System.nanoTime() - askedNanos);
        }
    }

    private final Offers offers;
    private final Context anyLoop;

    @SuppressWarnings("ThreadLocalUsage") // One for each node, and its threads end with the node.
    private final ThreadLocal<Loop> own = new ThreadLocal<>();

    private final List<Loop> loops = new CopyOnWriteArrayList<>();
    private final Queue<Sheet> finished = new ConcurrentLinkedQueue<>();

    RequestCounter(Vertx vertx, Offers offers) {
        this.offers = offers;
        anyLoop = vertx.getOrCreateContext();
    }

    @Override
    public void answered(Call call, int status, @Nullable ErrorCode code) {
        Loop loop = own.get();
        if (loop == null) {
            if (!Context.isOnEventLoopThread() || Vertx.currentContext() == null) {
                anyLoop.runOnContext(_ -> answered(call, status, code));
                return;
            }
            loop = new Loop();
            own.set(loop);
            loops.add(loop);
        }
        loop.answered.setOpaque(loop.answered.getPlain() + 1);
        loop.sheet.count(call, status, code, System.nanoTime() - call.startNanos());
    }

    /** Awaits briefly. A loop that is too busy to answer in time has its sheet in the next collection. */
    List<Sheet> collect() {
        Future.join(loops.stream().map(Loop::ask).toList())
                .timeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .otherwiseEmpty()
                .await();
        List<Sheet> sheets = new ArrayList<>();
        for (Sheet sheet = finished.poll(); sheet != null; sheet = finished.poll()) {
            sheets.add(sheet);
        }
        return sheets;
    }

    long answered() {
        return loops.stream().mapToLong(loop -> loop.answered.get()).sum();
    }

    double lagMillis() {
        return (double) loops.stream().mapToLong(Loop::lagNanos).max().orElse(0) / 1e6;
    }
}
