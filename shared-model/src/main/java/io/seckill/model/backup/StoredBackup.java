package io.seckill.model.backup;

import java.time.Instant;

/** A file in the folder of scheduled backups. */
public record StoredBackup(String name, Instant takenAt, long bytes) {}
