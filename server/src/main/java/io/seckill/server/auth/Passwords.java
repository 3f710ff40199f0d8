package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Door;
import io.seckill.server.web.Priority;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool that hashes passwords. Its size bounds the memory that they take. Linux ignores Java's thread priorities,
 * so the shoppers' pool gives way by itself: while a crowd is buying, each thread rests three times as long as it works.
 */
public final class Passwords {
    private static final Refusal OVERLOADED = new Refusal(ErrorCode.OVERLOADED);
    private static final int QUEUE_PER_THREAD = 256;
    private static final int CROWD_BUYS_PER_SECOND = 1000;
    private static final int REST_FACTOR = 3;
    private static final long MAX_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Inbox pool;
    private final int queueLength;
    private final LongAdder buys = new LongAdder();

    Passwords(Vertx vertx, String name, int threads) {
        queueLength = threads * QUEUE_PER_THREAD;
        pool = new Inbox(Futures.executor(vertx.createSharedWorkerExecutor(name, threads)), threads, queueLength);
    }

    /** An {@link Door.Observer}, by which the pool knows that a crowd is buying. */
    public void noteAnswer(Call call, int status, @Nullable ErrorCode code) {
        if (call.route().priority() == Priority.BUY) {
            buys.increment();
        }
    }

    public Future<String> hash(String password) {
        return submit(() -> Argon2.hash(password));
    }

    Future<Boolean> matches(String password, @Nullable String hash) {
        return submit(() -> Argon2.matches(password, hash));
    }

    /** Refuses before anything is spent on a request that would find the queue full. */
    void requireRoom() {
        requireWaitingBelow(queueLength * 9 / 10);
    }

    /** A rehearsal leaves half of the queue to real shoppers. */
    void requireRoomToRehearse() {
        requireWaitingBelow(queueLength / 2);
    }

    private void requireWaitingBelow(int most) {
        if (pool.waiting() >= most) {
            throw OVERLOADED;
        }
    }

    private <T> Future<T> submit(Supplier<T> hashing) {
        return pool.submit(() -> {
            long buysBefore = buys.sum();
            long startNanos = System.nanoTime();
            T result = hashing.get();
            long nanos = System.nanoTime() - startNanos;
            if ((double) (buys.sum() - buysBefore) * 1e9 / (double) nanos > CROWD_BUYS_PER_SECOND) {
                LockSupport.parkNanos(Math.min(nanos * REST_FACTOR, MAX_REST_NANOS));
            }
            return result;
        });
    }
}
