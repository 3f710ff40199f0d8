package io.seckill.server.outbox;

import io.seckill.model.notice.Notice;
import io.seckill.server.platform.Sql;
import java.util.List;

/** The mail and SMS that were sent, and that are still to be. */
public final class NoticeLog {
    /** The first pauses are short, for notices with a deadline. They add up to about two days. */
    public static final Deliveries DELIVERIES =
            Deliveries.of("notices", "2s 5s 15s 30s 1m 1m 2m 5m 10m 30m 1h 2h 5h 12h 24h");

    private NoticeLog() {}

    /** Newest first. */
    public static List<Notice> ofShopper(Sql sql, long shopperId, int most) {
        return list(sql, "shopper_id = " + shopperId, most);
    }

    /** Newest first. */
    public static List<Notice> list(Sql sql, String condition, int most) {
        return sql.list(
                "SELECT * FROM notices WHERE " + condition + " ORDER BY id DESC LIMIT ?",
                row -> NoticeRow.read(row).shown(),
                most);
    }

    /** A mail server's answer may name the address, so the log goes with the reminders. */
    public static void erase(Sql sql, long shopperId) {
        sql.update("DELETE FROM notices WHERE shopper_id = ?", shopperId);
        sql.update("DELETE FROM reminders WHERE shopper_id = ?", shopperId);
    }
}
