package io.seckill.server.backup;

import io.seckill.model.Ids;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The time that a restored shop has forgotten: from its backup until it is reopened. Times are milliseconds. */
public record Gap(long backupAt, long restoredAt, @Nullable Long reopenedAt) {
    /** Ids carry the time of the node that drew them, whose clock may be off. */
    private static final long SKEW_MILLIS = Duration.ofMinutes(10).toMillis();

    /** That of the latest restore. */
    public static Optional<Gap> latest(Sql sql) {
        return sql.first(
                "SELECT * FROM restores ORDER BY reopened_at IS NULL DESC, restored_at DESC LIMIT 1",
                row -> new Gap(row.getLong("backup_at"), row.getLong("restored_at"), row.longOrNull("reopened_at")));
    }

    /** Whether the old shop may have drawn this id without the backup having it. */
    boolean mayHaveDrawn(long id) {
        long drawnAt = Ids.millisOf(id);
        return id != Ids.NONE
                && drawnAt >= backupAt - SKEW_MILLIS
                && (reopenedAt == null || drawnAt <= reopenedAt + SKEW_MILLIS);
    }
}
