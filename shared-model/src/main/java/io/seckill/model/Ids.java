package io.seckill.model;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The kinds of id. An id is a positive long, written with a prefix so that no spreadsheet takes it for a number. */
public enum Ids {
    PRODUCT("p_"),
    ARTICLE("a_"),
    SALE("s_"),
    CAMPAIGN("c_"),
    REHEARSAL("r_"),
    SHOPPER("u_"),
    STAFF("m_"),
    API_KEY("k_"),
    PAYMENT("pay_"),
    ATTEMPT("t_"),
    REFUND("f_"),
    DISPUTE("x_"),
    /** A payment or a refund that a backup lacked. */
    FINDING("g_"),
    WEBHOOK("w_"),
    DELIVERY("d_"),
    BAN("b_"),
    LOG_ENTRY("l_");

    /** What {@link #parse} gives for text that is not an id of its kind; no row has it. */
    public static final long NONE = -1;

    public static final String ORDER_PREFIX = "o_";

    private static final long YEAR_2026_MILLIS = 1_767_225_600_000L;
    private static final int RANDOM_BITS = 22;
    private static final AtomicLong LAST = new AtomicLong();

    private final String prefix;

    Ids(String prefix) {
        this.prefix = prefix;
    }

    /** Ids grow with time, which keeps inserts at the end of an index, and need no node number. */
    public static long next() {
        long fresh = firstAt(System.currentTimeMillis())
                | ThreadLocalRandom.current().nextInt(1 << RANDOM_BITS);
        return LAST.updateAndGet(last -> Math.max(last + 1, fresh));
    }

    /** The least that {@link #next} gives from then on. */
    public static long firstAt(long millis) {
        return (millis - YEAR_2026_MILLIS) << RANDOM_BITS;
    }

    /** When {@link #next} gave the id. */
    public static long millisOf(long id) {
        return (id >> RANDOM_BITS) + YEAR_2026_MILLIS;
    }

    public String format(long id) {
        return prefix + Long.toHexString(id);
    }

    /** An order is named by its sale and its serial there. */
    public static String formatOrder(long saleId, long serial) {
        return ORDER_PREFIX + Long.toHexString(saleId) + '_' + Long.toHexString(serial);
    }

    public long parse(String text) {
        return text.startsWith(prefix) ? parseHex(text, prefix.length(), text.length()) : NONE;
    }

    /** Reads lower-case hexadecimal that fits a positive long, or gives {@link #NONE}. */
    public static long parseHex(String text, int from, int to) {
        if (to <= from || to - from > 16) {
            return NONE;
        }
        long value = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if ((c < '0' || c > '9') && (c < 'a' || c > 'f')) {
                return NONE;
            }
            value = (value << 4) | (c <= '9' ? c - '0' : c - 'a' + 10);
        }
        return value < 0 ? NONE : value;
    }
}
