package io.seckill.server.platform;

import java.time.Instant;

/** The time on MySQL's clock, so that nodes agree on it however their own clocks are set. */
public final class Clock {
    private volatile long offsetMillis;

    public long millis() {
        return System.currentTimeMillis() + offsetMillis;
    }

    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    /** How far MySQL's clock is ahead of this machine's. */
    public long offsetMillis() {
        return offsetMillis;
    }

    /** Takes a reading made at some point between two local times, and moves no more than that reading demands. */
    void follow(long remoteMillis, long sentMillis, long answeredMillis) {
        offsetMillis = Math.max(remoteMillis - answeredMillis, Math.min(offsetMillis, remoteMillis - sentMillis));
    }
}
