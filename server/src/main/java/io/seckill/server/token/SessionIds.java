package io.seckill.server.token;

import java.util.concurrent.ThreadLocalRandom;

/**
 * A session's id is its account's generation followed by random bits. Raising the generation therefore ends one range
 * of ids, which includes that of a sign-in that read the old password and is still being checked.
 */
public final class SessionIds {
    private static final int RANDOM_BITS = 40;

    private SessionIds() {}

    public static long next(int generation) {
        return ThreadLocalRandom.current().nextLong(start(generation) + 1, start(generation + 1));
    }

    /** The same hash always gives the same id, which is never 0. */
    public static long of(int generation, long hash) {
        return start(generation) + Math.max(1, hash >>> (Long.SIZE - RANDOM_BITS));
    }

    public static int generation(long sessionId) {
        return (int) (sessionId >>> RANDOM_BITS);
    }

    static long start(int generation) {
        return (long) generation << RANDOM_BITS;
    }
}
