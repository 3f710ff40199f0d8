package io.seckill.server.webhook;

import io.seckill.server.platform.Database;
import java.time.Duration;

/** Whether a crowd is buying, through any node. Its orders come before their webhooks. */
final class Rush {
    static final Duration PERIOD = Duration.ofMillis(500);

    private static final int UNITS_PER_PERIOD = 500;

    private final Database database;
    private long sold = Long.MAX_VALUE;
    private volatile boolean on;

    Rush(Database database) {
        this.database = database;
    }

    /** Awaits. */
    void look() {
        long before = sold;
        sold = database.call(sql -> sql.number("SELECT SUM(held + paid) FROM sales WHERE phase = 'live'"));
        on = sold - before >= UNITS_PER_PERIOD;
    }

    boolean on() {
        return on;
    }
}
