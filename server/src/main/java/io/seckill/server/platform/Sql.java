package io.seckill.server.platform;

import io.seckill.model.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One connection, lent by {@link Database}. Arguments may be null; enums are stored by their lower-case names. Rows are
 * read as they arrive, on the connection's event loop, so a reader must not await.
 */
public final class Sql implements AutoCloseable {
    private static final int INSERT_ROWS = 1000;
    private static final int MAX_SPELLED_BYTES = 32;

    private final SqlConnection connection;
    private final MySql server;
    private int deadlineSeconds = 10;
    private boolean inTransaction;

    Sql(SqlConnection connection, MySql server) {
        this.connection = connection;
        this.server = server;
    }

    /** Gives the number of rows matched, whether or not they changed. */
    public int update(String statement, @Nullable Object... arguments) {
        return run(statement, arguments, _ -> {});
    }

    /** Inserts many rows in few statements: {@code head VALUES (..), (..) tail}. Gives the number that MySQL counted. */
    public int insertAll(String head, List<? extends @Nullable Object[]> rows, String tail) {
        int inserted = 0;
        for (int from = 0; from < rows.size(); from += INSERT_ROWS) {
            List<? extends @Nullable Object[]> chunk = rows.subList(from, Math.min(rows.size(), from + INSERT_ROWS));
            String tuple = "(" + "?,".repeat(chunk.getFirst().length - 1) + "?)";
            inserted += update(
                    head + " VALUES " + (tuple + ",").repeat(chunk.size() - 1) + tuple + " " + tail,
                    chunk.stream().flatMap(Arrays::stream).toArray());
        }
        return inserted;
    }

    public <T> List<T> list(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        List<T> rows = new ArrayList<>();
        each(query, row -> rows.add(reader.apply(row)), arguments);
        return rows;
    }

    public <T> Optional<T> first(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        return list(query, reader, arguments).stream().findFirst();
    }

    /** The first column of the first row; 0 for no row or NULL. */
    public long number(String query, @Nullable Object... arguments) {
        return first(query, row -> row.getLong(1), arguments).orElse(0L);
    }

    /** Reads a result of any size in flat memory. */
    public void each(String query, Consumer<Row> reader, @Nullable Object... arguments) {
        run(query, arguments, reader);
    }

    /** Gives this loan's statements longer than the usual deadline, for a scan of a large sale. */
    public Sql patient() {
        deadlineSeconds = 120;
        return this;
    }

    /** {@code (1,2,3)}, for {@code IN}. The collection must not be empty. */
    public static String in(Collection<Long> numbers) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }

    <T extends @Nullable Object> T between(String opening, Function<Sql, T> work) {
        inTransaction = true;
        update(opening);
        T result = work.apply(this);
        update("COMMIT");
        inTransaction = false;
        return result;
    }

    /** Gives the connection back, without waiting for a server that may have stopped answering. */
    @Override
    public void close() {
        if (inTransaction) {
            connection.query("ROLLBACK").execute().eventually(connection::close);
        } else {
            connection.close();
        }
    }

    private int run(String statement, @Nullable Object[] arguments, Consumer<Row> reader) {
        Tuple texts = Tuple.tuple();
        String spelled = arguments.length == 0 ? statement : spell(statement, arguments, texts);
        Row row = new Row();
        AtomicReference<@Nullable RuntimeException> misread = new AtomicReference<>();
        Collector<io.vertx.sqlclient.Row, Row, Row> rows = Collector.of(
                () -> row,
                (_, values) -> {
                    try {
                        reader.accept(row.at(values));
                    } catch (RuntimeException e) {
                        misread.compareAndSet(null, e);
                    }
                },
                (one, _) -> one);
        int matched;
        try {
            matched = (texts.size() == 0
                            ? connection.query(spelled).collecting(rows).execute()
                            : connection.preparedQuery(spelled).collecting(rows).execute(texts))
                    .timeout(deadlineSeconds, TimeUnit.SECONDS)
                    .await()
                    .rowCount();
        } catch (Exception e) {
            throw server.explain(e);
        }
        RuntimeException fault = misread.get();
        if (fault != null) {
            throw fault;
        }
        return matched;
    }

    /**
     * Writes numbers, constants and hashes into the statement, and leaves only text and bytes as parameters. Most statements then
     * need no preparing, which saves a round trip each and keeps clear of the server's limit on prepared statements.
     */
    private static String spell(String statement, @Nullable Object[] arguments, Tuple texts) {
        StringBuilder spelled = new StringBuilder(statement.length() + 16 * arguments.length);
        int from = 0;
        for (Object argument : arguments) {
            int mark = statement.indexOf('?', from);
            spelled.append(statement, from, mark);
            from = mark + 1;
            switch (argument) {
                case null -> spelled.append("NULL");
                case Long _, Integer _, Double _, Boolean _ -> spelled.append(argument);
                case Enum<?> constant ->
                    spelled.append('\'').append(Json.name(constant)).append('\'');
                case byte[] hash
                when hash.length <= MAX_SPELLED_BYTES ->
                    spelled.append("x'").append(HexFormat.of().formatHex(hash)).append('\'');
                default -> {
                    texts.addValue(argument instanceof byte[] bytes ? Buffer.buffer(bytes) : (String) argument);
                    spelled.append('?');
                }
            }
        }
        return spelled.append(statement, from, statement.length()).toString();
    }
}
