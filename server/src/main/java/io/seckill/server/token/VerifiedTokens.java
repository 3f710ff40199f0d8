package io.seckill.server.token;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.seckill.server.web.Caller;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shoppers' tokens that are known to be ours, by a hash of their whole text, so that a crowd pays for one verification
 * each. The table has a fixed size and holds no objects: a token that gives way is only verified again.
 */
final class VerifiedTokens {
    /** Half a million tokens, in 24 MB. */
    private static final int BUCKETS = 1 << 16;

    private static final int SLOTS_PER_BUCKET = 8;
    /** Two of the hash, the shopper's three numbers, and the expiry. */
    private static final int LONGS_PER_SLOT = 6;

    private static final int LOCKS = 256;
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(Secrets::newSha256);

    private final long[] slots = new long[BUCKETS * SLOTS_PER_BUCKET * LONGS_PER_SLOT];
    private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();

    /** Null for a token that is not known, or has expired. */
    Caller.@Nullable Shopper find(String token, long nowSeconds) {
        ByteBuffer hash = hash(token);
        int bucket = hash.getInt(16) & (BUCKETS - 1);
        synchronized (locks[bucket % LOCKS]) {
            for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
                int at = (bucket * SLOTS_PER_BUCKET + i) * LONGS_PER_SLOT;
                if (slots[at] == hash.getLong(0) && slots[at + 1] == hash.getLong(8) && slots[at + 5] > nowSeconds) {
                    return new Caller.Shopper(slots[at + 2], slots[at + 3], slots[at + 4]);
                }
            }
        }
        return null;
    }

    /** The bucket's oldest token gives way. */
    void add(String token, Caller.Shopper shopper, long expiresAtSeconds) {
        ByteBuffer hash = hash(token);
        int bucket = hash.getInt(16) & (BUCKETS - 1);
        int at = bucket * SLOTS_PER_BUCKET * LONGS_PER_SLOT;
        long[] slot = {
            hash.getLong(0), hash.getLong(8), shopper.id(), shopper.sessionId(), shopper.rehearsalId(), expiresAtSeconds
        };
        synchronized (locks[bucket % LOCKS]) {
            System.arraycopy(slots, at, slots, at + LONGS_PER_SLOT, (SLOTS_PER_BUCKET - 1) * LONGS_PER_SLOT);
            System.arraycopy(slot, 0, slots, at, LONGS_PER_SLOT);
        }
    }

    private static ByteBuffer hash(String token) {
        return ByteBuffer.wrap(SHA_256.get().digest(token.getBytes(ISO_8859_1)));
    }
}
