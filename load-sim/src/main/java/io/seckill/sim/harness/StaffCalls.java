package io.seckill.sim.harness;

import io.seckill.model.client.ApiException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A node that has only just started, or is building a large gate, may answer staff with a 503. */
public final class StaffCalls {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(100);

    private StaffCalls() {}

    /** The client repeats a write under the same key. */
    public static <T> T repeating(Supplier<T> call) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return call.get();
            } catch (ApiException e) {
                if (e.problem().code().status() != 503 || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }
}
