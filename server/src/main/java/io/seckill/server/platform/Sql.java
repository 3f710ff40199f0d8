package io.seckill.server.platform;

import io.seckill.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One connection, lent by {@link Database}. Arguments may be null; enums are stored by their lower-case names. */
public final class Sql {
    private static final int STREAM_ROWS = 2000;
    private static final int INSERT_ROWS = 1000;

    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    public interface RowConsumer {
        void accept(ResultSet row) throws SQLException, IOException;
    }

    private final Connection connection;

    Sql(Connection connection) {
        this.connection = connection;
    }

    /** Gives the number of rows matched, whether or not they changed. */
    public int update(String statement, @Nullable Object... arguments) {
        try (PreparedStatement prepared = prepare(statement, arguments)) {
            return prepared.executeUpdate();
        } catch (SQLException e) {
            throw Database.translate(e);
        }
    }

    /** Runs a statement that holds no text from outside, skipping the search for placeholders. */
    public int execute(String statement) {
        try (Statement plain = connection.createStatement()) {
            plain.setEscapeProcessing(false);
            return plain.executeUpdate(statement);
        } catch (SQLException e) {
            throw Database.translate(e);
        }
    }

    /** Inserts many rows in few statements: {@code head VALUES (..), (..) tail}. */
    public void insertAll(String head, List<? extends @Nullable Object[]> rows, String tail) {
        for (int from = 0; from < rows.size(); from += INSERT_ROWS) {
            List<? extends @Nullable Object[]> chunk = rows.subList(from, Math.min(rows.size(), from + INSERT_ROWS));
            String tuple = "(" + "?,".repeat(chunk.get(0).length - 1) + "?)";
            update(
                    head + " VALUES " + (tuple + ",").repeat(chunk.size() - 1) + tuple + " " + tail,
                    chunk.stream().flatMap(Arrays::stream).toArray());
        }
    }

    public <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... arguments) {
        List<T> rows = new ArrayList<>();
        each(query, row -> rows.add(reader.read(row)), arguments);
        return rows;
    }

    public <T> Optional<T> first(String query, RowReader<T> reader, @Nullable Object... arguments) {
        return list(query, reader, arguments).stream().findFirst();
    }

    /** The first column of the first row; 0 for no row or NULL. */
    public long number(String query, @Nullable Object... arguments) {
        return first(query, row -> row.getLong(1), arguments).orElse(0L);
    }

    /** Reads a result of any size in flat memory. */
    public void each(String query, RowConsumer consumer, @Nullable Object... arguments) {
        try (PreparedStatement prepared = prepare(query, arguments)) {
            prepared.setFetchSize(STREAM_ROWS);
            try (ResultSet row = prepared.executeQuery()) {
                while (row.next()) {
                    consumer.accept(row);
                }
            }
        } catch (SQLException e) {
            throw Database.translate(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives this loan's statements longer than the usual deadline, for a scan of a large sale. */
    public Sql patient() {
        try {
            connection.setNetworkTimeout(Runnable::run, 120_000);
            return this;
        } catch (SQLException e) {
            throw Database.translate(e);
        }
    }

    /** {@code (1,2,3)}, for {@code IN}. The collection must not be empty. */
    public static String in(Collection<Long> numbers) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }

    public static @Nullable Long longOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column, Long.class);
    }

    public static @Nullable Integer intOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column, Integer.class);
    }

    public static <E extends Enum<E>> E constant(ResultSet row, String column, Class<E> type) throws SQLException {
        return Json.constant(type, row.getString(column));
    }

    public static <E extends Enum<E>> @Nullable E constantOrNull(ResultSet row, String column, Class<E> type)
            throws SQLException {
        String name = row.getString(column);
        return name == null ? null : Json.constant(type, name);
    }

    private PreparedStatement prepare(String statement, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(statement);
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            prepared.setObject(i + 1, argument instanceof Enum<?> constant ? Json.name(constant) : argument);
        }
        return prepared;
    }
}
