package io.seckill.server.outbox;

import io.seckill.server.platform.Sql;

/** Whether a crowd is buying, through any node. Its orders come before messages. Only a sender with work looks. */
public final class Rush {
    private static final long PERIOD_MILLIS = 500;
    private static final long LONGEST_PERIOD_MILLIS = 2000;
    private static final int UNITS_PER_SECOND = 1000;

    private long sold;
    private volatile long lookedAtMillis = Long.MIN_VALUE / 2;
    private volatile boolean on;

    /** Asks at most twice a second. Awaits. */
    public void look(Sql sql, long nowMillis) {
        long elapsedMillis = nowMillis - lookedAtMillis;
        if (Math.abs(elapsedMillis) >= PERIOD_MILLIS) {
            lookedAtMillis = nowMillis;
            long before = sold;
            sold = sql.number("SELECT SUM(held + paid) FROM sales WHERE phase = 'live'");
            on = elapsedMillis > 0
                    && elapsedMillis <= LONGEST_PERIOD_MILLIS
                    && (sold - before) * 1000 >= UNITS_PER_SECOND * elapsedMillis;
        }
    }

    public boolean on(long nowMillis) {
        return on && nowMillis - lookedAtMillis <= LONGEST_PERIOD_MILLIS;
    }
}
