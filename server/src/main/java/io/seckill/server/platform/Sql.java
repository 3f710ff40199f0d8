package io.seckill.server.platform;

import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.SqlResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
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
    private static final int MAX_DEFERRED_CHARACTERS = 100_000;

    private final SqlConnection connection;
    private final MySql server;
    /** Statements that go with the next one, which saves each a round trip. MySQL stops at the first that fails. */
    private final StringBuilder deferred = new StringBuilder();

    private int deadlineSeconds = 10;
    private boolean inTransaction;

    Sql(SqlConnection connection, MySql server) {
        this.connection = connection;
        this.server = server;
    }

    /** Gives the number of rows matched, whether or not they changed. */
    public int update(String statement, @Nullable Object... arguments) {
        return run(Statement.of(statement, arguments));
    }

    /** For a transaction's last writes: it may run, and fail, only with the next statement or the commit. */
    public void defer(String statement, @Nullable Object... arguments) {
        defer(Statement.of(statement, arguments));
    }

    private void defer(Statement statement) {
        if (statement.needsPreparing() || deferred.length() > MAX_DEFERRED_CHARACTERS) {
            run(statement);
        } else {
            deferred.append(statement.text()).append(';');
        }
    }

    /** Inserts many rows in few statements: {@code head VALUES (..), (..) tail}. Gives the number that MySQL counted. */
    public int insertAll(String head, List<? extends @Nullable Object[]> rows, String tail) {
        return inserts(head, rows, tail).stream().mapToInt(this::run).sum();
    }

    /** As {@link #defer}. */
    public void deferInserts(String head, List<? extends @Nullable Object[]> rows) {
        inserts(head, rows, "").forEach(this::defer);
    }

    private static List<Statement> inserts(String head, List<? extends @Nullable Object[]> rows, String tail) {
        List<Statement> statements = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += INSERT_ROWS) {
            List<? extends @Nullable Object[]> chunk = rows.subList(from, Math.min(rows.size(), from + INSERT_ROWS));
            String tuple = "(" + "?,".repeat(chunk.getFirst().length - 1) + "?)";
            statements.add(Statement.of(
                    head + " VALUES " + (tuple + ",").repeat(chunk.size() - 1) + tuple + " " + tail,
                    chunk.stream().flatMap(Arrays::stream).toArray()));
        }
        return statements;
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
        run(Statement.of(query, arguments), reader);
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

    <T extends @Nullable Object> T transaction(Function<Sql, T> work) {
        inTransaction = true;
        defer("START TRANSACTION");
        return commitAfter(work);
    }

    <T extends @Nullable Object> T snapshot(Function<Sql, T> work) {
        inTransaction = true;
        update(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        return commitAfter(work);
    }

    private <T extends @Nullable Object> T commitAfter(Function<Sql, T> work) {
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

    private int run(Statement statement) {
        return run(statement, _ -> {});
    }

    private int run(Statement statement, Consumer<Row> reader) {
        if (statement.needsPreparing() && !deferred.isEmpty()) {
            update("DO 0");
        }
        String text = deferred.isEmpty() ? statement.text() : deferred + statement.text();
        deferred.setLength(0);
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
        SqlResult<Row> result;
        try {
            result = (statement.needsPreparing()
                            ? connection.preparedQuery(text).collecting(rows).execute(statement.texts())
                            : connection.query(text).collecting(rows).execute())
                    .timeout(deadlineSeconds, TimeUnit.SECONDS)
                    .await();
        } catch (Exception e) {
            throw server.explain(e);
        }
        RuntimeException fault = misread.get();
        if (fault != null) {
            throw fault;
        }
        while (result.next() != null) {
            result = result.next();
        }
        return result.rowCount();
    }
}
