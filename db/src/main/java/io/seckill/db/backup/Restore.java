package io.seckill.db.backup;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import java.io.DataInputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Loads a backup into an empty database, brings it to this program's schema, and leaves the shop on standby. */
public final class Restore {
    /** More rebuilds than a gate sees in practice, so that the restored one passes all that the lost one reached. */
    private static final int EPOCH_LEAP = 100;

    /** An order's id has 15 bits for its gate's epoch, and rebuilds need some. */
    private static final int HIGHEST_LEAP = 32_000;

    private Restore() {}

    /** Gives the names of the backup's tables that are not Seckill's, and were left out. A failure empties the database again. */
    public static List<String> into(MysqlUrl url, BackupFile backup) {
        try (Session session = Session.open(url)) {
            List<String> tables = session.tables();
            if (!tables.isEmpty() && !tables.contains(Migrations.UNFINISHED_RESTORE)) {
                throw new BackupException(
                        "The database at " + url + " is not empty, so it is left alone. Restore into an empty one.");
            }
            session.run("SET SESSION foreign_key_checks = 0, unique_checks = 0,"
                    + " sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
            empty(session);
            try {
                return fill(session, url, backup);
            } catch (SQLException | IOException | RuntimeException e) {
                if (!session.connection().isClosed()) {
                    empty(session);
                }
                throw e;
            }
        } catch (SQLException e) {
            throw new BackupException("Cannot restore into " + url, e);
        } catch (IOException e) {
            throw new BackupException("Cannot read " + backup.path(), e);
        }
    }

    /** Raises every gate's epoch by so much and one for each hour, so that a later restore passes an earlier one too. */
    public static String raiseEpochs(int leap, Duration passed) {
        return "UPDATE gates SET epoch = GREATEST(epoch, LEAST(epoch + " + (leap + Math.max(0, passed.toHours())) + ", "
                + HIGHEST_LEAP + "))";
    }

    private static List<String> fill(Session session, MysqlUrl url, BackupFile backup)
            throws SQLException, IOException {
        int latest = Migrations.latest(url);
        if (backup.manifest().schema() > latest) {
            throw BackupFile.tooNew(backup.path());
        }
        // Flyway begins only in an empty database, so the mark cannot come first.
        Migrations.migrateTo(url, 1);
        session.run("CREATE TABLE " + Migrations.UNFINISHED_RESTORE + " (id INT PRIMARY KEY)");
        Migrations.migrateTo(url, backup.manifest().schema());
        List<String> foreign = load(session, backup);
        Migrations.migrateTo(url, latest);
        partFromOldShop(session, backup.manifest().takenAt().toEpochMilli());
        session.run("DROP TABLE " + Migrations.UNFINISHED_RESTORE);
        return foreign;
    }

    /** The mark goes last, so that a repeat may finish this too. */
    private static void empty(Session session) throws SQLException {
        for (String table : session.tables()) {
            if (!table.equals(Migrations.UNFINISHED_RESTORE)) {
                session.run("DROP TABLE " + Table.quote(table));
            }
        }
        session.run("DROP TABLE IF EXISTS " + Migrations.UNFINISHED_RESTORE);
    }

    private static List<String> load(Session session, BackupFile backup) throws SQLException, IOException {
        List<String> own = session.tables();
        List<String> foreign = new ArrayList<>();
        try (DataInputStream in = backup.content()) {
            Manifest.read(in);
            for (int left = in.readInt(); left > 0; left--) {
                Table table = Table.read(in);
                boolean wanted = own.contains(table.name());
                if (wanted) {
                    // Some migrations leave rows.
                    session.run("DELETE FROM " + Table.quote(table.name()));
                } else {
                    foreign.add(table.name());
                }
                for (int length = in.readInt(); length > 0; length = in.readInt()) {
                    byte[] rows = new byte[length];
                    in.readFully(rows);
                    if (wanted) {
                        session.run(Block.insert(table, rows));
                    }
                }
            }
        }
        return foreign;
    }

    /** The old shop went on after the backup. Nothing that it did or left behind may be taken for this one's. */
    private static void partFromOldShop(Session session, long backupMillis) throws SQLException {
        long nowMillis = Math.max(session.nowMillis(), backupMillis);
        // The backup of a shop that was itself on standby lacks all that the first backup did.
        long sinceMillis = session.number(
                "SELECT COALESCE(MIN(backup_at), " + backupMillis + ") FROM restores WHERE reopened_at IS NULL");
        for (String statement : List.of(
                "DELETE FROM restores WHERE reopened_at IS NULL",
                "INSERT INTO restores VALUES (" + nowMillis + ", " + sinceMillis + ", NULL)",
                "DELETE FROM restore_lists",
                // A new identity gives it keys in Redis and queues of its own.
                "DELETE FROM settings WHERE name IN ('identity', 'namespace')",
                raiseEpochs(EPOCH_LEAP, Duration.ofMillis(nowMillis - backupMillis)),
                "UPDATE gates SET loaded = FALSE",
                "DELETE FROM gate_changes",
                // Some have been ended since, perhaps because they were stolen.
                "TRUNCATE TABLE sessions",
                // The old shop may have made these calls: a refund is looked up first, and an attempt is not begun
                // again.
                "UPDATE refunds SET sent = TRUE WHERE state = 'pending'",
                "UPDATE payment_attempts SET errand = 'close', closing_since = " + nowMillis
                        + " WHERE provider IN ('stripe', 'alipay', 'wechat') AND errand = 'start' AND state = 'queued'")) {
            session.run(statement);
        }
        // From the clock, since rows that were deleted or came later have had numbers that no table shows.
        for (String table : session.texts("SELECT table_name FROM information_schema.columns"
                + " WHERE table_schema = DATABASE() AND extra LIKE '%auto_increment%' AND data_type = 'bigint'")) {
            session.run("ALTER TABLE " + Table.quote(table) + " AUTO_INCREMENT = " + nowMillis * 1000);
        }
    }
}
