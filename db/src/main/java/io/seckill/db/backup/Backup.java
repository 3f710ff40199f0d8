package io.seckill.db.backup;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Writes a ledger of any release to a file, as it was at one instant. It locks no row and changes nothing. */
public final class Backup {
    /** These say where the shop runs, which a restore decides anew. */
    private static final Set<String> OF_THE_MACHINE = Set.of(
            "SECKILL_MYSQL_URL",
            "SECKILL_REDIS_URL",
            "SECKILL_RABBITMQ_URL",
            "SECKILL_NAMESPACE",
            "SECKILL_HOST",
            "SECKILL_PORT",
            "SECKILL_ADMIN_PORT",
            "SECKILL_ADMIN_PLAIN",
            "SECKILL_HTTP_PORT",
            "SECKILL_TLS_CERT",
            "SECKILL_TLS_KEY",
            "SECKILL_TOOLS",
            "SECKILL_URL");

    /** Few, since a row may be a picture. */
    private static final int ROWS_PER_FETCH = 4;

    private Backup() {}

    /** The shop's own settings among the variables go into the file too. */
    public static Manifest write(MysqlUrl url, Map<String, String> variables, Path file) {
        Map<String, String> settings = new TreeMap<>(variables);
        settings.keySet().removeIf(name -> !name.startsWith("SECKILL_") || OF_THE_MACHINE.contains(name));
        try (Session reader = Session.open(url);
                Session watcher = Session.open(url)) {
            return BackupFile.write(file, out -> dump(reader, new Courtesy(watcher), settings, out));
        } catch (SQLException e) {
            throw new BackupException("Cannot read the database at " + url, e);
        } catch (IOException e) {
            throw new BackupException("Cannot write " + file, e);
        }
    }

    /** The version of the database's schema, if that is whole and this program is about to migrate it. */
    public static Optional<Integer> schemaToUpgrade(MysqlUrl url) {
        try (Session session = Session.open(url)) {
            int schema = schema(session);
            return schema > 0 && isWhole(session, schema) && schema < Migrations.latest(url)
                    ? Optional.of(schema)
                    : Optional.empty();
        } catch (SQLException e) {
            throw new BackupException("Cannot read the database at " + url, e);
        }
    }

    private static Manifest dump(Session reader, Courtesy courtesy, Map<String, String> settings, DataOutputStream out)
            throws SQLException, IOException {
        reader.run("SET SESSION net_write_timeout = 600");
        reader.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        // Read before the snapshot begins, so that all that the backup lacks is later.
        Instant takenAt = Instant.ofEpochMilli(reader.nowMillis());
        reader.run("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        Manifest manifest = new Manifest(takenAt, schema(reader), settings);
        if (manifest.schema() == 0) {
            throw new BackupException("The database holds no shop yet, so there is nothing to back up.");
        }
        if (!isWhole(reader, manifest.schema())) {
            throw new BackupException(
                    "The database is in the middle of an upgrade or a restore. Let that finish, and then back it up.");
        }
        manifest.write(out);
        List<Table> tables = Table.all(reader.connection());
        out.writeInt(tables.size());
        for (Table table : tables) {
            table.write(out);
            dumpRows(reader, table, courtesy, out);
        }
        return manifest;
    }

    private static void dumpRows(Session reader, Table table, Courtesy courtesy, DataOutputStream out)
            throws SQLException, IOException {
        Block block = new Block(table);
        try (PreparedStatement query = reader.connection()
                .prepareStatement("SELECT " + table.columnList() + " FROM " + Table.quote(table.name()))) {
            query.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) {
                    block.add(row);
                    if (block.full()) {
                        block.flush(out);
                        courtesy.giveWay();
                    }
                }
            }
        }
        block.flush(out);
        out.writeInt(0);
    }

    private static int schema(Session session) throws SQLException {
        return session.tables().contains("flyway_schema_history")
                ? (int) session.number(
                        "SELECT COALESCE(MAX(CAST(version AS SIGNED)), 0) FROM flyway_schema_history WHERE success")
                : 0;
    }

    private static boolean isWhole(Session session, int schema) throws SQLException {
        List<String> tables = session.tables();
        return !tables.contains(Migrations.UNFINISHED_RESTORE)
                && session.number("SELECT COUNT(*) FROM flyway_schema_history WHERE NOT success") == 0
                && (!tables.contains("migration_progress")
                        || session.number("SELECT COUNT(*) FROM migration_progress WHERE version > " + schema) == 0);
    }
}
