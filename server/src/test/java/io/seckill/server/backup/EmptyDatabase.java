package io.seckill.server.backup;

import io.seckill.db.MysqlUrl;
import io.seckill.model.Ids;
import io.seckill.server.fixture.TestServices;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A database on the tests' MySQL that has no tables yet. */
public final class EmptyDatabase implements AutoCloseable {
    private final String name = "test_" + Long.toHexString(Ids.next());
    private final String server = TestServices.environment().get("SECKILL_MYSQL_URL");

    public EmptyDatabase() throws SQLException {
        lines(server, "CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
    }

    public String url() {
        return server.replaceFirst("/\\w+\\?", "/" + name + "?");
    }

    public MysqlUrl mysql() {
        return MysqlUrl.parse(url());
    }

    public List<String> run(String sql) throws SQLException {
        return lines(url(), sql);
    }

    /** Every table's rows, but for those that a restore is meant to change. */
    public static Map<String, List<String>> contents(String url) throws SQLException {
        Map<String, List<String>> tables = new TreeMap<>();
        for (String table : lines(url, "SHOW TABLES")) {
            if (!table.matches(
                    "flyway_schema_history|migration_progress|restores|settings|gates|gate_changes|sessions")) {
                tables.put(
                        table,
                        lines(url, "SELECT * FROM " + table).stream().sorted().toList());
            }
        }
        return tables;
    }

    private static List<String> lines(String url, String sql) throws SQLException {
        MysqlUrl parsed = MysqlUrl.parse(url);
        List<String> lines = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(parsed.jdbcUrl(), parsed.user(), parsed.password());
                Statement statement = connection.createStatement()) {
            ResultSet row = statement.execute(sql) ? statement.getResultSet() : null;
            while (row != null && row.next()) {
                StringJoiner values = new StringJoiner(" ");
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    values.add(
                            row.getMetaData().getColumnTypeName(column).matches(".*(BLOB|BINARY)")
                                            && row.getBytes(column) != null
                                    ? HexFormat.of().formatHex(row.getBytes(column))
                                    : row.getString(column));
                }
                lines.add(values.toString());
            }
        }
        return lines;
    }

    @Override
    public void close() throws SQLException {
        lines(server, "DROP DATABASE " + name);
    }
}
