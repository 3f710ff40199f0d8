package io.seckill.db;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** A database that one test has to itself. */
final class Scratch implements AutoCloseable {
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final MysqlUrl url;
    private final Connection connection;

    Scratch(String serverUrl) throws SQLException {
        MysqlUrl server = MysqlUrl.parse(serverUrl);
        url = MysqlUrl.parse(serverUrl.replaceFirst("/\\w+\\?", "/" + name + "?"));
        connection = DriverManager.getConnection(server.jdbcUrl(), server.user(), server.password());
        execute("CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
        connection.setCatalog(name);
    }

    MysqlUrl url() {
        return url;
    }

    /** Flyway with nothing of ours, as release 0.1.0 ran it. */
    FluentConfiguration plainFlyway(String location) {
        return Flyway.configure()
                .dataSource(url.jdbcUrl(), url.user(), url.password())
                .locations(location);
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row as its values, joined by spaces. */
    List<String> rows(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            while (row.next()) {
                StringJoiner values = new StringJoiner(" ");
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    values.add(row.getString(column));
                }
                rows.add(values.toString());
            }
        }
        return rows;
    }

    /** Every table's definition and rows, less what tells when and in how many goes it was migrated. */
    Map<String, List<String>> contents() throws SQLException {
        Map<String, List<String>> tables = new TreeMap<>();
        for (String table : rows("SHOW TABLES")) {
            if (table.equals("flyway_schema_history")) {
                tables.put(
                        table,
                        rows("SELECT installed_rank, version, description, type, script, checksum, success"
                                + " FROM flyway_schema_history ORDER BY installed_rank"));
            } else if (!table.equals("migration_progress")) {
                List<String> lines = rows("SHOW CREATE TABLE " + table);
                lines.addAll(rows("SELECT * FROM " + table));
                tables.put(table, lines);
            }
        }
        return tables;
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            execute("DROP DATABASE " + name);
        }
    }
}
