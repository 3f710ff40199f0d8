package io.seckill.server.payment;

import io.seckill.server.platform.Futures;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Lets a few requests wait for the queue to get to their call. The rest are answered at once, and ask again. */
final class Patience {

    private static final long POLL_MILLIS = 40;

    private final Semaphore places;

    Patience(int places) {
        this.places = new Semaphore(places);
    }

    /** Gives the first reading that is settled, or the last one. Awaits. */
    <T> T until(Supplier<T> read, Predicate<T> settled, Duration limit) {
        T value = read.get();
        if (settled.test(value) || !places.tryAcquire()) {
            return value;
        }
        try {
            long endNanos = System.nanoTime() + limit.toNanos();
            while (!settled.test(value) && System.nanoTime() - endNanos < 0) {
                Futures.sleep(POLL_MILLIS);
                value = read.get();
            }
            return value;
        } finally {
            places.release();
        }
    }
}
