package io.seckill.server.auth;

import io.seckill.server.http.Door;
import io.seckill.server.http.Priority;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Workers;
import io.vertx.core.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The pool that hashes passwords. Its size bounds the memory that they take. Linux ignores Java's thread priorities,
 * so it gives way by itself: while a crowd is buying, each thread rests three times as long as it works.
 */
public final class Passwords {
    /** How much of the queue each kind of caller may fill. The rest is kept for staff. */
    static final double SHOPPERS_PART = 0.9;

    static final double REHEARSALS_PART = 0.5;

    private static final int HEAP_SHARE = 8;
    private static final int QUEUE_PER_THREAD = 256;
    private static final int CROWD_BUYS_PER_SECOND = 1000;
    private static final int REST_FACTOR = 3;
    private static final long MAX_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Workers pool;
    private final int queueLength;
    private final LongAdder buys = new LongAdder();

    public Passwords(Platform platform, Door door) {
        Runtime runtime = Runtime.getRuntime();
        long fitInHeap = runtime.maxMemory() / HEAP_SHARE / (Argon2.MEMORY_KIB * 1024L);
        int threads = (int) Math.max(1, Math.min(runtime.availableProcessors(), fitInHeap));
        queueLength = threads * QUEUE_PER_THREAD;
        pool = platform.own(new Workers("password", threads, queueLength));
        door.observe((call, status, code) -> {
            if (call.route().priority() == Priority.BUY) {
                buys.increment();
            }
        });
    }

    public Future<String> hash(String password) {
        return submit(() -> Argon2.hash(password));
    }

    Future<Boolean> matches(String password, @Nullable String hash) {
        return submit(() -> Argon2.matches(password, hash));
    }

    /** Whether more than this part of the queue is taken. */
    boolean fullerThan(double part) {
        return pool.waiting() > queueLength * part;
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
