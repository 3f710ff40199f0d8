package io.seckill.db.backup;

import io.seckill.db.MysqlUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A connection to the ledger. */
record Session(Connection connection) implements AutoCloseable {
    /** Long enough for any one statement, so that only a server that has vanished meets it. */
    private static final int SILENCE_MILLIS = 600_000;

    static Session open(MysqlUrl url) throws SQLException {
        return new Session(DriverManager.getConnection(
                url.jdbcUrl() + "&useServerPrepStmts=true&tinyInt1isBit=false&socketTimeout=" + SILENCE_MILLIS,
                url.user(),
                url.password()));
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    /** The last column of each row. */
    List<String> texts(String query) throws SQLException {
        List<String> texts = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            while (row.next()) {
                texts.add(row.getString(row.getMetaData().getColumnCount()));
            }
        }
        return texts;
    }

    long number(String query) throws SQLException {
        return Long.parseLong(texts(query).getFirst());
    }

    long nowMillis() throws SQLException {
        return number("SELECT FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)");
    }

    List<String> tables() throws SQLException {
        return texts("SHOW TABLES");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
