package io.seckill.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.flywaydb.core.api.executor.Context;
import org.flywaydb.core.api.executor.MigrationExecutor;
import org.flywaydb.core.internal.jdbc.Results;
import org.jspecify.annotations.Nullable;

/**
 * Runs each statement of a migration exactly once, however often it is interrupted, by counting them in
 * {@code migration_progress}.
 *
 * <p>A change to rows commits together with the count. A change to a definition cannot, but it is atomic: so the table's
 * definition is noted first, and if the next run finds another one, the statement took effect. That run cannot look too
 * early, since Flyway's lock belongs to the connection, which MySQL keeps until its last statement has ended.
 */
record MigrationRun(MigrationScript script) implements MigrationExecutor {
    /** Release 0.1.0 kept no count. Its migrations only create tables and indexes. */
    private static final int LAST_UNCOUNTED_VERSION = 5;

    private static final int PING_SECONDS = 5;
    private static final int TABLE_EXISTS = 1050;
    private static final int INDEX_EXISTS = 1061;
    private static final int NO_SUCH_TABLE = 1146;
    private static final Pattern COLUMN = Pattern.compile("(?m)^ {2,4}[`\"]?([a-z_]+)");

    @Override
    public List<Results> execute(Context context) throws SQLException {
        List<MigrationStep> steps = MigrationStep.split(script.text());
        Connection connection = context.getConnection();
        // Or a node whose machine vanished would keep the lock for hours. A running statement does not count as idle.
        run(connection, "SET SESSION wait_timeout = 60");
        run(connection, """
                CREATE TABLE IF NOT EXISTS migration_progress (
                    version           INT NOT NULL PRIMARY KEY,
                    statements_done   INT NOT NULL,
                    definition_before MEDIUMTEXT NULL
                ) DEFAULT CHARSET = utf8mb4""");
        for (int number = firstToRun(connection, steps); number < steps.size(); number++) {
            MigrationStep step = steps.get(number);
            if (step.table() == null) {
                changeRows(connection, number, step.sql());
            } else {
                changeDefinition(connection, number, step.sql(), step.table());
            }
        }
        return List.of();
    }

    private int firstToRun(Connection connection, List<MigrationStep> steps) throws SQLException {
        try (Statement query = connection.createStatement();
                ResultSet row = query.executeQuery("SELECT statements_done, definition_before FROM migration_progress"
                        + " WHERE version = " + script.version())) {
            if (!row.next()) {
                return 0;
            }
            int done = row.getInt(1);
            String before = row.getString(2);
            String table = before == null ? null : steps.get(done).table();
            return table == null || definition(connection, table).equals(before) ? done : done + 1;
        }
    }

    private void changeRows(Connection connection, int number, String sql) throws SQLException {
        run(connection, "START TRANSACTION");
        try {
            run(connection, sql);
            note(connection, number + 1, null);
            run(connection, "COMMIT");
        } catch (SQLException e) {
            // Flyway is about to commit its record of the failure.
            if (connection.isValid(PING_SECONDS)) {
                run(connection, "ROLLBACK");
            }
            throw e;
        }
    }

    private void changeDefinition(Connection connection, int number, String sql, String table) throws SQLException {
        String before = definition(connection, table);
        note(connection, number, before);
        try {
            run(connection, sql);
        } catch (SQLException e) {
            if (!madeUncounted(e, sql, before)) {
                // Whoever mends the cause may change the table, which must not pass for this statement's work.
                if (connection.isValid(PING_SECONDS)
                        && definition(connection, table).equals(before)) {
                    note(connection, number, null);
                }
                throw e;
            }
        }
        note(connection, number + 1, null);
    }

    /** The columns tell our own table from another program's of the same name. */
    private boolean madeUncounted(SQLException failure, String sql, String definition) {
        return script.version() <= LAST_UNCOUNTED_VERSION
                && (failure.getErrorCode() == INDEX_EXISTS
                        || (failure.getErrorCode() == TABLE_EXISTS
                                && columns(sql).equals(columns(definition))));
    }

    private static List<String> columns(String createTable) {
        return COLUMN.matcher(createTable).results().map(name -> name.group(1)).toList();
    }

    /** Empty for a missing table, and without the counter that other nodes' inserts move. */
    private static String definition(Connection connection, String table) throws SQLException {
        try (Statement query = connection.createStatement();
                ResultSet row = query.executeQuery("SHOW CREATE TABLE " + table)) {
            row.next();
            return row.getString(2).replaceFirst(" AUTO_INCREMENT=\\d+", "");
        } catch (SQLException e) {
            if (e.getErrorCode() == NO_SUCH_TABLE) {
                return "";
            }
            throw e;
        }
    }

    private void note(Connection connection, int done, @Nullable String definitionBefore) throws SQLException {
        try (PreparedStatement note = connection.prepareStatement("REPLACE INTO migration_progress VALUES (?, ?, ?)")) {
            note.setInt(1, script.version());
            note.setInt(2, done);
            note.setString(3, definitionBefore);
            note.executeUpdate();
        }
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public boolean canExecuteInTransaction() {
        return false;
    }

    @Override
    public boolean shouldExecute() {
        return true;
    }
}
