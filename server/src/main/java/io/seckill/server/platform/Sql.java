package io.seckill.server.platform;

import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.SqlResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One connection, lent by {@link Database}. Arguments may be null; enums are stored by their lower-case names. Rows are
 * read as they arrive, on the connection's event loop, so a reader must not await.
 */
public final class Sql implements AutoCloseable {
    private static final int INSERT_ROWS = 1000;
    private static final int MAX_DEFERRED = 16;
    private static final int ATTEMPTS = 4;
    private static final Set<Integer> CONFLICTS = Set.of(1020, 1213);

    /** A query with no arguments, and the reader of its few rows. */
    public record Query(String text, Consumer<Row> reader) {}

    private final SqlConnection connection;
    private final MySql server;
    /** Statements that go with the next one, which saves each a round trip. MySQL stops at the first that fails. */
    private final List<String> deferred = new ArrayList<>();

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

    /** Within a transaction: it may run, and fail, only with the next statement or the commit. */
    public void defer(String statement, @Nullable Object... arguments) {
        defer(Statement.of(statement, arguments));
    }

    /** As {@link #defer}. Unless it matches so many rows, the transaction fails with an {@link SqlFault#isMismatch}. */
    public void deferExpecting(int rows, String statement, @Nullable Object... arguments) {
        defer(statement, arguments);
        // MySQL itself must fail, so that the commit can share the round trip. Only a procedure could raise an error by
        // name.
        defer("SET @matched = (SELECT 1 UNION ALL SELECT 2 FROM DUAL WHERE ROW_COUNT() <> ?)", rows);
    }

    /** Runs what was deferred. Call it before a statement whose fault is caught, so that the fault is that statement's own. */
    public void flush() {
        if (!deferred.isEmpty()) {
            update("DO 0");
        }
    }

    private void defer(Statement statement) {
        if (statement.needsPreparing() || deferred.size() == MAX_DEFERRED) {
            run(statement);
        } else {
            deferred.add(statement.text());
        }
    }

    /** Inserts many rows in few statements: {@code head VALUES (..), (..) tail}. Gives the number that MySQL counted. */
    public int insertAll(String head, List<? extends @Nullable Object[]> rows, String tail) {
        return inserts(head, rows, tail).stream().mapToInt(this::run).sum();
    }

    /** As {@link #defer}. */
    public void deferInserts(String head, List<? extends @Nullable Object[]> rows) {
        deferInserts(head, rows, "");
    }

    public void deferInserts(String head, List<? extends @Nullable Object[]> rows, String tail) {
        inserts(head, rows, tail).forEach(this::defer);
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

    /** Runs the queries in turn, in one round trip. */
    public void together(List<Query> queries) {
        String texts = queries.stream().map(Query::text).collect(Collectors.joining(";"));
        SqlResult<List<io.vertx.sqlclient.Row>> result =
                execute(Statement.of(texts, new Object[0]), Collectors.toList());
        for (Query query : queries) {
            Row row = new Row();
            if (result.size() > 0) {
                result.value().forEach(values -> query.reader.accept(row.at(values)));
            }
            result = result.next();
        }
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

    /** Repeats a transaction, or a statement outside any, that MySQL has undone whole for the sake of another. */
    static <T extends @Nullable Object> T pastConflicts(Supplier<T> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return work.get();
            } catch (Outage e) {
                if (attempt == ATTEMPTS || !CONFLICTS.contains(e.mysqlError())) {
                    throw e;
                }
            }
        }
    }

    private int run(Statement statement) {
        Supplier<Integer> write = () -> run(statement, _ -> {});
        return inTransaction || !deferred.isEmpty() ? write.get() : pastConflicts(write);
    }

    private int run(Statement statement, Consumer<Row> reader) {
        Row row = new Row();
        AtomicReference<@Nullable RuntimeException> misread = new AtomicReference<>();
        SqlResult<Row> result = execute(
                statement,
                Collector.of(
                        () -> row,
                        (_, values) -> {
                            try {
                                reader.accept(row.at(values));
                            } catch (RuntimeException e) {
                                misread.compareAndSet(null, e);
                            }
                        },
                        (one, _) -> one));
        RuntimeException fault = misread.get();
        if (fault != null) {
            throw fault;
        }
        return result.rowCount();
    }

    /** Sends what was deferred and then the statement, whose result it gives. */
    private <R> SqlResult<R> execute(Statement statement, Collector<io.vertx.sqlclient.Row, ?, R> rows) {
        if (statement.needsPreparing()) {
            flush();
        }
        int before = deferred.size();
        deferred.add(statement.text());
        String text = String.join(";", deferred);
        deferred.clear();
        SqlResult<R> result;
        try {
            result = (statement.needsPreparing()
                            ? connection.preparedQuery(text).collecting(rows).execute(statement.texts())
                            : connection.query(text).collecting(rows).execute())
                    .timeout(deadlineSeconds, TimeUnit.SECONDS)
                    .await();
        } catch (Exception e) {
            throw server.explain(e);
        }
        for (int i = 0; i < before; i++) {
            result = result.next();
        }
        return result;
    }
}
