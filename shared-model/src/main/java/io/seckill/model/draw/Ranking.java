package io.seckill.model.draw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The function that {@code docs/draws.md} defines, for the server and for anyone who checks it. */
public final class Ranking {

    /** The entries, in the order of the published list. */
    public interface Entries {
        int size();

        String id(int index);

        int quantity(int index);
    }

    /** {@code order} has the entries' indexes from rank 1 down; {@code winners} is by index. */
    public record Result(int[] order, BitSet winners) {}

    private Ranking() {}

    public static String hash(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
    }

    public static String listHash(Entries entries) {
        MessageDigest digest = sha256();
        for (int i = 0; i < entries.size(); i++) {
            digest.update((entries.id(i) + "," + entries.quantity(i) + "\n").getBytes(UTF_8));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    public static String key(String seed, String listHash, @Nullable String outsideValue) {
        return hash(seed + "\n" + listHash + "\n" + requireNonNullElse(outsideValue, ""));
    }

    /** In hexadecimal, so scores compare as text. */
    public static String score(String key, String entryId) {
        return hash(key + "\n" + entryId).substring(0, 16);
    }

    public static Result draw(Entries entries, String seed, @Nullable String outsideValue, int units) {
        return draw(entries, key(seed, listHash(entries), outsideValue), units);
    }

    public static Result draw(Entries entries, String key, int units) {
        MessageDigest digest = sha256();
        long[] scores = new long[entries.size()];
        Arrays.setAll(
                scores,
                i -> ByteBuffer.wrap(digest.digest((key + "\n" + entries.id(i)).getBytes(UTF_8)))
                        .getLong());
        int[] order = byScore(scores);
        BitSet winners = new BitSet();
        int left = units;
        for (int index : order) {
            if (entries.quantity(index) <= left) {
                left -= entries.quantity(index);
                winners.set(index);
            }
        }
        return new Result(order, winners);
    }

    /** The indexes from the lowest unsigned score up; equal scores keep the list's order. */
    static int[] byScore(long[] scores) {
        // Each index takes the place of its score's lowest bits, so that plain numbers can be sorted.
        long indexBits = 2L * Integer.highestOneBit(scores.length | 1) - 1;
        long[] keys = new long[scores.length];
        Arrays.setAll(keys, i -> ((scores[i] ^ Long.MIN_VALUE) & ~indexBits) | i);
        Arrays.sort(keys);
        int[] order = new int[scores.length];
        for (int i = 0; i < keys.length; i++) {
            int index = (int) (keys[i] & indexBits);
            int at = i;
            // The rare scores that differ only in those bits are put right.
            for (; at > 0 && Long.compareUnsigned(scores[order[at - 1]], scores[index]) > 0; at--) {
                order[at] = order[at - 1];
            }
            order[at] = index;
        }
        return order;
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
