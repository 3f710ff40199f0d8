package io.seckill.server.channel;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How fast a channel may start messages: at the stated rate, and more slowly for a while if its server says so. */
final class Pace {
    /** The rest is kept for the sign-in codes of other nodes. */
    private static final double SHARE = 0.95;

    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);
    /** Notices go in bursts this far apart. One at a time, each would wake cold code here and at the server. */
    static final long BURST_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

    /** So much unused time can be made up, for a burst and a late timer. Any more, and one second could pass the stated rate. */
    private static final long CREDIT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long SLOWED_FOR_NANOS = 10 * SECOND_NANOS;
    /** One full mailbox is not the server's limit. */
    private static final int DEFERRALS_THAT_SLOW = 3;

    private static final int SLOWEST_PER_SECOND = 5;

    private long nextNanos;
    private long secondBeganNanos;
    private long slowedUntilNanos;
    private double slowedPerSecond;
    private int taken;
    private int deferred;

    Pace(long nowNanos) {
        nextNanos = nowNanos - CREDIT_NANOS;
        secondBeganNanos = nowNanos;
        slowedUntilNanos = nowNanos;
    }

    /** Gives 0 and counts a message as begun, or gives the time to wait. */
    long take(@Nullable Integer statedPerSecond, long nowNanos) {
        if (nextNanos - nowNanos > 0) {
            return nextNanos - nowNanos;
        }
        double perSecond = statedPerSecond == null ? Double.POSITIVE_INFINITY : statedPerSecond;
        if (slowedUntilNanos - nowNanos > 0) {
            perSecond = Math.min(perSecond, slowedPerSecond);
        }
        nextNanos =
                nowNanos - Math.min(nowNanos - nextNanos, CREDIT_NANOS) + (long) (SECOND_NANOS / (SHARE * perSecond));
        return 0;
    }

    /** What the server took in a second in which it deferred others is its rate. */
    void ended(Attempt attempt, long nowNanos) {
        long elapsedNanos = nowNanos - secondBeganNanos;
        if (elapsedNanos >= SECOND_NANOS) {
            if (deferred >= DEFERRALS_THAT_SLOW && deferred * 100 >= taken) {
                slowedPerSecond = Math.max(SLOWEST_PER_SECOND, taken);
                slowedUntilNanos = nowNanos + SLOWED_FOR_NANOS;
            }
            secondBeganNanos = nowNanos;
            taken = 0;
            deferred = 0;
        }
        taken += attempt.succeeded() ? 1 : 0;
        deferred += attempt.deferred() ? 1 : 0;
    }
}
