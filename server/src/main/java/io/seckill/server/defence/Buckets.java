package io.seckill.server.defence;

import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Token buckets for any number of keys, in a table of fixed size and with no lock.
 *
 * <p>A bucket is one long: a fingerprint of its key, and the time at which it will be full again (the generic cell rate
 * algorithm). A full bucket is the same as none, so a passing shopper's slot is free again within milliseconds. When a
 * key's few slots are all taken, the fullest bucket gives way: no crowd makes the table forget an offender.
 */
final class Buckets {
    private static final int SLOTS_PER_KEY = 4;
    private static final int TIME_BITS = 48;
    private static final long TIME_MASK = (1L << TIME_BITS) - 1;

    /** A tick of 2,048 ns lets the time run for 18 years. */
    private static final int TICK_SHIFT = 11;

    private static final double TICKS_PER_SECOND = 1e9 / (1 << TICK_SHIFT);
    private static final long MAX_DEPTH_TICKS = 1L << 45;

    /** A kind of bucket. One key has a separate bucket of each shape. */
    record Shape(long salt, long ticksEach, long depthTicks) {

        /** The salt is a secret of this process, so nobody can choose keys that share slots. */
        static Shape of(double perSecond, int burst) {
            long ticksEach = Math.max(1, Math.round(TICKS_PER_SECOND / perSecond));
            return new Shape(SALTS.nextLong(), ticksEach, Math.min(MAX_DEPTH_TICKS, ticksEach * burst));
        }
    }

    private static final SecureRandom SALTS = new SecureRandom();

    private final AtomicLongArray slots;
    private final long originNanos;

    /** The number of slots is a power of two. */
    Buckets(int slotCount, long nowNanos) {
        slots = new AtomicLongArray(slotCount);
        originNanos = nowNanos;
    }

    /** Takes a token and gives 0, or takes nothing and gives the seconds until there is one. */
    int take(Shape shape, long key, long nowNanos) {
        long hash = mix(key ^ shape.salt);
        long now = (nowNanos - originNanos) >> TICK_SHIFT;
        while (true) {
            int slot = slotFor(hash);
            long old = slots.get(slot);
            long fullAt = (belongs(old, hash) ? Math.max(old & TIME_MASK, now) : now) + shape.ticksEach;
            long shortTicks = fullAt - now - shape.depthTicks;
            if (shortTicks > 0) {
                return (int) Math.ceil((double) shortTicks / TICKS_PER_SECOND);
            }
            if (slots.compareAndSet(slot, old, (hash & ~TIME_MASK) | fullAt)) {
                return 0;
            }
        }
    }

    void giveBack(Shape shape, long key) {
        shorten(mix(key ^ shape.salt), shape.ticksEach);
    }

    void refill(Shape shape, long key) {
        shorten(mix(key ^ shape.salt), TIME_MASK);
    }

    private void shorten(long hash, long ticks) {
        slots.updateAndGet(slotFor(hash), old -> belongs(old, hash) ? old - Math.min(ticks, old & TIME_MASK) : old);
    }

    /** The key's own slot, or else the one whose bucket is full soonest. */
    private int slotFor(long hash) {
        int first = (int) hash & (slots.length() - SLOTS_PER_KEY);
        int fullest = first;
        long soonest = Long.MAX_VALUE;
        for (int slot = first; slot < first + SLOTS_PER_KEY; slot++) {
            long bucket = slots.get(slot);
            if (belongs(bucket, hash)) {
                return slot;
            }
            if ((bucket & TIME_MASK) < soonest) {
                soonest = bucket & TIME_MASK;
                fullest = slot;
            }
        }
        return fullest;
    }

    private static boolean belongs(long bucket, long hash) {
        return (bucket ^ hash) >>> TIME_BITS == 0;
    }

    /** The finaliser of SplitMix64: each bit of the key moves half of the result's. */
    static long mix(long key) {
        long mixed = (key ^ (key >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
