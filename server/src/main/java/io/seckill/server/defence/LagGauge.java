package io.seckill.server.defence;

import io.seckill.model.defence.Shedding;
import io.seckill.server.web.Load;

/**
 * Turns one event loop's lag into how much to shed. It climbs a step only after lag that outlasts any one pause, on a
 * loop that is warm and busy with requests, and comes down as soon as the loop keeps time again.
 */
@SuppressWarnings("EnumOrdinal") // The steps are declared in their order.
final class LagGauge {
    private static final Shedding[] STEPS = Shedding.values();
    private static final int LATE_TICKS_TO_CLIMB = 5;
    private static final long LATE_MILLIS_TO_CLIMB = 1000;
    private static final int TIMELY_TICKS_TO_DESCEND = 4;

    /** Until then the JIT compiler is the cause, and only requests cure that. */
    private static final int COLD_REQUESTS = 5000;

    /** A loop that is late with fewer is starved by something else, and refusing them would not help. */
    private static final int BUSY_REQUESTS = 10;

    private long requestsSeen;
    private int lateTicks;
    private long lateMillis;
    private int timelyTicks;
    private volatile Shedding shedding = Shedding.NOTHING;
    private volatile long lagMillis;

    void tick(long lag, int requests, long maxLagMillis) {
        lagMillis = lag;
        requestsSeen += requests;
        if (lag > maxLagMillis && requests >= BUSY_REQUESTS && requestsSeen > COLD_REQUESTS) {
            timelyTicks = 0;
            lateMillis += Load.TICK_MILLIS + lag;
            if (++lateTicks >= LATE_TICKS_TO_CLIMB && lateMillis >= LATE_MILLIS_TO_CLIMB) {
                step(1);
            }
        } else {
            lateTicks = 0;
            lateMillis = 0;
            if (++timelyTicks >= TIMELY_TICKS_TO_DESCEND) {
                step(-1);
            }
        }
    }

    private void step(int by) {
        shedding = STEPS[Math.max(0, Math.min(STEPS.length - 1, shedding.ordinal() + by))];
        lateTicks = 0;
        lateMillis = 0;
        timelyTicks = 0;
    }

    Shedding shedding() {
        return shedding;
    }

    long lagMillis() {
        return lagMillis;
    }
}
