package io.seckill.server.token;

import io.seckill.server.web.Caller;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shoppers' tokens that are known to be ours, by a hash of their whole text, so that a crowd pays for one verification
 * each. The table holds no objects, and grows with the crowd up to a limit: a token that gives way is only verified again.
 */
final class VerifiedTokens {
    private static final int SHARDS = 256;
    private static final int SLOTS_PER_BUCKET = 8;
    /** Two of the hash, the shopper's three numbers, and the expiry. */
    private static final int LONGS_PER_SLOT = 6;

    private static final int EXPIRY = LONGS_PER_SLOT - 1;
    private static final int LONGS_PER_BUCKET = SLOTS_PER_BUCKET * LONGS_PER_SLOT;
    /** Half a million tokens in all, in 24 MB. */
    private static final int MAX_BUCKETS_PER_SHARD = 256;

    private final Shard[] shards = Stream.generate(Shard::new).limit(SHARDS).toArray(Shard[]::new);

    /** Null for a token that is not known, or has expired. */
    Caller.@Nullable Shopper find(String token, long nowSeconds) {
        ByteBuffer hash = Secrets.digest(token);
        return shard(hash).find(hash.getLong(0), hash.getLong(8), nowSeconds);
    }

    void add(String token, Caller.Shopper shopper, long expiresAtSeconds, long nowSeconds) {
        ByteBuffer hash = Secrets.digest(token);
        long[] slot = {
            hash.getLong(0), hash.getLong(8), shopper.id(), shopper.sessionId(), shopper.rehearsalId(), expiresAtSeconds
        };
        shard(hash).add(slot, nowSeconds);
    }

    /** How many tokens there is room for just now. */
    int capacity() {
        return Arrays.stream(shards).mapToInt(Shard::buckets).sum() * SLOTS_PER_BUCKET;
    }

    private Shard shard(ByteBuffer hash) {
        return shards[hash.getInt(16) & (SHARDS - 1)];
    }

    /** Each bucket has its newest token first. */
    private static final class Shard {
        private long[] slots = new long[LONGS_PER_BUCKET];

        synchronized Caller.@Nullable Shopper find(long hash, long moreHash, long nowSeconds) {
            int bucket = bucket(hash);
            for (int at = bucket; at < bucket + LONGS_PER_BUCKET; at += LONGS_PER_SLOT) {
                if (slots[at] == hash && slots[at + 1] == moreHash && slots[at + EXPIRY] > nowSeconds) {
                    return new Caller.Shopper(slots[at + 2], slots[at + 3], slots[at + 4]);
                }
            }
            return null;
        }

        synchronized void add(long[] slot, long nowSeconds) {
            while (buckets() < MAX_BUCKETS_PER_SHARD && oldestExpiry(slot[0]) > nowSeconds) {
                grow(nowSeconds);
            }
            push(slot, 0);
        }

        private long oldestExpiry(long hash) {
            return slots[bucket(hash) + LONGS_PER_BUCKET - LONGS_PER_SLOT + EXPIRY];
        }

        private void grow(long nowSeconds) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (int at = old.length - LONGS_PER_SLOT; at >= 0; at -= LONGS_PER_SLOT) {
                if (old[at + EXPIRY] > nowSeconds) {
                    push(old, at);
                }
            }
        }

        /** The bucket's oldest token gives way. */
        private void push(long[] source, int from) {
            int bucket = bucket(source[from]);
            System.arraycopy(slots, bucket, slots, bucket + LONGS_PER_SLOT, LONGS_PER_BUCKET - LONGS_PER_SLOT);
            System.arraycopy(source, from, slots, bucket, LONGS_PER_SLOT);
        }

        private int bucket(long hash) {
            return ((int) hash & (buckets() - 1)) * LONGS_PER_BUCKET;
        }

        private int buckets() {
            return slots.length / LONGS_PER_BUCKET;
        }
    }
}
