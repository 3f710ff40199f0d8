package io.seckill.model.backup;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The backups that the answering node takes by itself. */
public record BackupStatus(
        @Doc("On the server. Left out where SECKILL_BACKUP_DIR is not set, and no backups are scheduled") @Nullable
        String folder,

        int everyMinutes,
        int keep,
        @Doc("Newest first") List<StoredBackup> backups,
        @Doc("Whether one is being taken now") boolean running,

        @Doc("Whether the last good one is older than twice the interval, or a first one cannot be taken")
        boolean old,

        @Doc("Why the latest try failed") @Nullable String failure) {}
