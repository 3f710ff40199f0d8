package io.seckill.standin.payment;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** How a stand-in's API misbehaves, and its limit on calls. */
public final class Faults {
    private static final long SECOND_NANOS = 1_000_000_000L;

    private final Map<String, Deque<Long>> lastSecond = new HashMap<>();
    private int callsPerSecond;
    private long calls;
    private long tooManyRequests;
    private boolean down;
    private long delayMillis;
    private int answersToLose;
    private boolean holdsRefunds;

    Faults(int callsPerSecond) {
        this.callsPerSecond = callsPerSecond;
    }

    /** The limit within any one second. */
    public synchronized void allow(int limit) {
        callsPerSecond = limit;
    }

    /** Every call gets a 503 and has no effect. Shoppers can still pay. */
    public synchronized void down(boolean isDown) {
        down = isDown;
    }

    /** Every call takes effect at once, and is answered this much later. */
    public synchronized void slow(Duration delay) {
        delayMillis = delay.toMillis();
    }

    /** The next calls take effect, and then their connections are cut. */
    public synchronized void loseAnswers(int count) {
        answersToLose = count;
    }

    /** Accepted refunds stay pending until {@link StandIn#finishRefunds}. */
    public synchronized void holdRefunds(boolean hold) {
        holdsRefunds = hold;
    }

    /** Ends every fault. The limit and the counts stay. */
    public synchronized void clear() {
        down = false;
        delayMillis = 0;
        answersToLose = 0;
        holdsRefunds = false;
    }

    /** The calls admitted so far. */
    public synchronized long calls() {
        return calls;
    }

    /** The calls refused so far for coming too fast. */
    public synchronized long tooManyRequests() {
        return tooManyRequests;
    }

    synchronized boolean admit(String endpoint) {
        Deque<Long> recent = lastSecond.computeIfAbsent(endpoint, _ -> new ArrayDeque<>());
        long now = System.nanoTime();
        while (!recent.isEmpty() && now - recent.getFirst() >= SECOND_NANOS) {
            recent.removeFirst();
        }
        if (recent.size() >= callsPerSecond) {
            tooManyRequests++;
            return false;
        }
        calls++;
        recent.addLast(now);
        return true;
    }

    synchronized boolean isDown() {
        return down;
    }

    synchronized long delayMillis() {
        return delayMillis;
    }

    synchronized boolean holdsRefunds() {
        return holdsRefunds;
    }

    synchronized boolean losesAnswer() {
        boolean loses = answersToLose > 0;
        answersToLose = Math.max(0, answersToLose - 1);
        return loses;
    }
}
