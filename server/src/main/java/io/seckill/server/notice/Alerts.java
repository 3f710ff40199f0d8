package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;

import io.seckill.model.live.Trouble;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.outbox.Alert;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Tells staff once of each trouble, and once that it is over. A row in {@code alerts} is written with the first message and
 * deleted with the second, so it does not matter how many nodes look. Calls await.
 */
final class Alerts {
    static final Duration PERIOD = Duration.ofSeconds(1);
    /** A trouble has begun, or is over, once that has been so for this long. */
    static final long PATIENCE_MILLIS = 5000;

    private final Database database;
    private final Supplier<List<String>> recipients;
    private final Map<Trouble, Long> sinceMillis = new HashMap<>();
    private long steadySinceMillis;
    private long lookedAtMillis;

    Alerts(Database database, Supplier<List<String>> recipients) {
        this.database = database;
        this.recipients = recipients;
    }

    void look(Set<Trouble> troubles, long nowMillis) {
        sinceMillis.keySet().retainAll(troubles);
        troubles.forEach(trouble -> sinceMillis.putIfAbsent(trouble, nowMillis));
        List<Alert> open = database.list("SELECT began_at, name FROM alerts", Alerts::read);
        // After a gap in its own looking, a node cannot tell that nobody has seen a trouble.
        if (Math.abs(nowMillis - lookedAtMillis) > PATIENCE_MILLIS) {
            steadySinceMillis = nowMillis;
        }
        lookedAtMillis = nowMillis;
        for (Alert alert : open) {
            if (troubles.contains(alert.trouble())) {
                database.update("UPDATE alerts SET seen_at = ? WHERE name = ?", nowMillis, alert.name());
            } else if (nowMillis - steadySinceMillis >= 2 * PATIENCE_MILLIS) {
                database.write(sql -> end(sql, alert, nowMillis));
            }
        }
        Set<Trouble> told = open.stream().map(Alert::trouble).collect(Collectors.toSet());
        for (Trouble trouble : troubles) {
            Alert alert = new Alert(trouble, requireNonNull(sinceMillis.get(trouble)));
            if (!told.contains(trouble) && nowMillis - alert.beganAtMillis() >= PATIENCE_MILLIS) {
                database.write(sql -> begin(sql, alert, nowMillis));
            }
        }
    }

    private static Alert read(Row row) {
        return Alert.read(row.getLong(1) + " " + row.getString(2));
    }

    private void begin(Sql sql, Alert alert, long nowMillis) {
        if (sql.update("INSERT IGNORE INTO alerts VALUES (?, ?, ?)", alert.name(), alert.beganAtMillis(), nowMillis)
                == 1) {
            tell(sql, NoticeKind.TROUBLE, alert, nowMillis);
        }
    }

    private void end(Sql sql, Alert alert, long nowMillis) {
        if (sql.update("DELETE FROM alerts WHERE name = ? AND seen_at <= ?", alert.name(), nowMillis - PATIENCE_MILLIS)
                == 1) {
            tell(sql, NoticeKind.TROUBLE_OVER, alert, nowMillis);
        }
    }

    private void tell(Sql sql, NoticeKind kind, Alert alert, long nowMillis) {
        NewNotices.toStaff(sql, recipients.get(), kind, alert, nowMillis);
        sql.update(
                "INSERT INTO events (at, kind, sale_id, first_serial, last_serial, detail) VALUES (?, ?, 0, 0, 0, ?)",
                nowMillis,
                event(kind),
                alert.detail());
    }

    static WebhookEvent event(NoticeKind kind) {
        return kind == NoticeKind.TROUBLE ? WebhookEvent.TROUBLE_BEGAN : WebhookEvent.TROUBLE_ENDED;
    }
}
