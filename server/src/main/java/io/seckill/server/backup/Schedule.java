package io.seckill.server.backup;

import io.seckill.db.backup.Backup;
import io.seckill.db.backup.BackupException;
import io.seckill.model.ErrorCode;
import io.seckill.model.backup.BackupStatus;
import io.seckill.model.backup.StoredBackup;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a backup whenever the newest in the folder is an interval old. The folder is the only record, so a lost file shows. */
public final class Schedule {
    private static final Logger LOG = LoggerFactory.getLogger(Schedule.class);
    private static final String FOLDER = "SECKILL_BACKUP_DIR";
    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final Duration RETRY = Duration.ofMinutes(5);
    private static final Trouble OLD = new Trouble(Trouble.Kind.BACKUP_OLD, null);

    /** The folder may share its disk with the ledger, which must never find it full. */
    private static final long SPARE_BYTES = 256L << 20;

    private record Failure(String reason, long atMillis) {}

    private final Vertx vertx;
    private final Settings settings;
    private final Clock clock;
    private final Troubles troubles;
    private final Optional<Shelf> shelf;
    private final Duration interval;
    private final int keep;
    private final AtomicBoolean running = new AtomicBoolean();
    private volatile @Nullable Failure failure;

    public Schedule(Vertx vertx, Settings settings, Clock clock, Troubles troubles) {
        this.vertx = vertx;
        this.settings = settings;
        this.clock = clock;
        this.troubles = troubles;
        // Under the shop's own name, so that neither another shop nor a restored copy deletes its files.
        shelf = settings.optional(FOLDER)
                .map(folder -> new Shelf(Path.of(folder).toAbsolutePath(), settings.namespace()));
        interval = Duration.ofMinutes(settings.number("SECKILL_BACKUP_MINUTES", 360, 1, 44_640));
        keep = settings.number("SECKILL_BACKUP_KEEP", 12, 1, 1000);
    }

    public void start(Desk desk) {
        if (shelf.isPresent()) {
            desk.every("backups", PERIOD, this::look).wake();
        }
    }

    /** Awaits. */
    BackupStatus status() {
        List<StoredBackup> backups =
                shelf.map(files -> Futures.aside(files::backups)).orElse(List.of());
        Failure last = failure;
        return new BackupStatus(
                shelf.map(files -> files.folder().toString()).orElse(null),
                (int) interval.toMinutes(),
                keep,
                backups,
                running.get(),
                backups.isEmpty() ? last != null : noneWithin(interval.multipliedBy(2), backups),
                last == null ? null : last.reason);
    }

    /** Returns at once. */
    void backUpNow() {
        if (shelf.isEmpty()) {
            throw new Refusal(ErrorCode.WRONG_STATE, "This server has no folder for backups: set " + FOLDER);
        }
        begin(Duration.ZERO);
    }

    private void look() {
        BackupStatus status = status();
        if (status.old()) {
            troubles.note(OLD, PERIOD.multipliedBy(3));
        } else {
            troubles.clear(OLD);
        }
        Failure last = failure;
        if (noneWithin(interval, status.backups())
                && (last == null || Math.abs(clock.millis() - last.atMillis) >= RETRY.toMillis())) {
            begin(interval);
        }
    }

    private boolean noneWithin(Duration age, List<StoredBackup> backups) {
        return backups.stream()
                .noneMatch(backup -> Math.abs(clock.millis() - backup.takenAt().toEpochMilli()) < age.toMillis());
    }

    private void begin(Duration unlessWithin) {
        if (running.compareAndSet(false, true)) {
            WorkerExecutor worker = vertx.createSharedWorkerExecutor("seckill-backup", 1, 1, TimeUnit.DAYS);
            worker.executeBlocking(() -> take(shelf.orElseThrow(), unlessWithin))
                    .onComplete((_, cause) -> {
                        if (cause != null) {
                            LOG.warn("The backup failed. {}", cause.getMessage());
                        }
                        failure =
                                cause == null ? null : new Failure(String.valueOf(cause.getMessage()), clock.millis());
                        running.set(false);
                        worker.close();
                    });
        }
    }

    /** False if another node that shares the folder has seen to it. */
    private boolean take(Shelf files, Duration unlessWithin) {
        Path file = files.placeFor(clock.instant());
        Path lockFile = file.resolveSibling("." + files.label() + ".lock");
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = channel.tryLock()) {
            List<StoredBackup> backups = files.backups();
            if (lock == null || !noneWithin(unlessWithin, backups)) {
                return false;
            }
            long wantedBytes = SPARE_BYTES
                    + (backups.isEmpty() ? 0 : 2 * backups.getFirst().bytes());
            if (Files.getFileStore(lockFile).getUsableSpace() < wantedBytes) {
                throw new BackupException(files.folder() + " has less than " + (wantedBytes >> 20) + " MB free.");
            }
            Backup.write(settings.mysql(), settings.variables(), file);
            files.admit(file, keep);
            LOG.info("Wrote the backup {}", file);
            return true;
        } catch (IOException e) {
            throw new BackupException("Cannot write to " + files.folder(), e);
        }
    }
}
