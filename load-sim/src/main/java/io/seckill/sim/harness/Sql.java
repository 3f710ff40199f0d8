package io.seckill.sim.harness;

import io.seckill.db.MysqlUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection to a private ledger, past the nodes. */
public final class Sql implements AutoCloseable {
    private final Connection connection;

    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public Sql(MysqlUrl url) {
        try {
            connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
        } catch (SQLException e) {
            throw new HarnessFailure("Cannot connect to " + url + ": " + e.getMessage());
        }
    }

    /** Gives the number of rows matched. */
    public int update(String statement, @Nullable Object... arguments) {
        try (PreparedStatement prepared = prepare(statement, arguments)) {
            return prepared.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(statement, e);
        }
    }

    public <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... arguments) {
        try (PreparedStatement prepared = prepare(query, arguments);
                ResultSet row = prepared.executeQuery()) {
            List<T> rows = new ArrayList<>();
            while (row.next()) {
                rows.add(reader.read(row));
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(query, e);
        }
    }

    /** The first column of the first row; 0 for NULL. */
    public long number(String query, @Nullable Object... arguments) {
        return list(query, row -> row.getLong(1), arguments).getFirst();
    }

    private PreparedStatement prepare(String statement, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(statement);
        for (int i = 0; i < arguments.length; i++) {
            prepared.setObject(i + 1, arguments[i]);
        }
        return prepared;
    }

    /** Also gives up its locks. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
