package io.seckill.db.backup;

import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.time.Duration;

/** Has a backup give way to a sale: while the database is busy with writes, it rests for most of the time. */
final class Courtesy {
    private static final Duration STRETCH = Duration.ofMillis(50);
    private static final int REST_PER_WORK = 6;
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    /** Far above what an idle shop logs, and reached by a few hundred orders a second. */
    private static final long BUSY_BYTES_PER_MILLI = 100;

    private final Session watcher;
    private long loggedBytes;
    private long lookedNanos;
    private long resumedNanos;

    Courtesy(Session watcher) throws SQLException {
        this.watcher = watcher;
        loggedBytes = logged();
        lookedNanos = System.nanoTime();
        resumedNanos = lookedNanos;
    }

    void giveWay() throws SQLException, InterruptedIOException {
        long nowNanos = System.nanoTime();
        Duration worked = Duration.ofNanos(nowNanos - resumedNanos);
        if (worked.compareTo(STRETCH) < 0) {
            return;
        }
        long logged = logged();
        boolean busy = logged - loggedBytes
                > BUSY_BYTES_PER_MILLI
                        * Duration.ofNanos(nowNanos - lookedNanos).toMillis();
        loggedBytes = logged;
        lookedNanos = nowNanos;
        try {
            Thread.sleep(busy ? Math.min(worked.toMillis() * REST_PER_WORK, LONGEST_REST.toMillis()) : 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was stopped");
        }
        resumedNanos = System.nanoTime();
    }

    private long logged() throws SQLException {
        return watcher.number("SHOW GLOBAL STATUS LIKE 'Innodb_os_log_written'");
    }
}
