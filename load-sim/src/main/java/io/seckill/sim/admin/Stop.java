package io.seckill.sim.admin;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A request to stop. It is heeded between calls and not by interrupting one, so no rehearsal is made unnoticed. */
public final class Stop {
    private final CountDownLatch requested = new CountDownLatch(1);

    /** Unwinds a simulation that was told to stop. */
    public static final class Requested extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public void request() {
        requested.countDown();
    }

    public void heed() {
        pause(Duration.ZERO);
    }

    public void pause(Duration time) {
        if (comesWithin(time)) {
            throw new Requested();
        }
    }

    public boolean comesWithin(Duration time) {
        try {
            return requested.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
