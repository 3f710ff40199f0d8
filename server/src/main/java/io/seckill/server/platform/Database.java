package io.seckill.server.platform;

import io.vertx.core.Future;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.SqlConnection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pool of MySQL connections. Calls await, so they run on a {@link Desk}. They fail with an {@link Outage} when trying
 * again may help, and otherwise with an {@link SqlFault}.
 */
public final class Database {
    private static final int ROWS_PER_DELETE = 5000;

    /** The client's pool, closed once it has been replaced and its last borrower is done. */
    private final class Loans {
        final int generation = server.generation();
        final Pool pool = server.newPool(connections, lockWaitSeconds);
        final AtomicInteger lent = new AtomicInteger();
        /** One more than its borrowers, while it is current. */
        final AtomicInteger users = new AtomicInteger(1);

        void leave() {
            if (users.decrementAndGet() == 0) {
                pool.close();
            }
        }
    }

    private final MySql server;
    private final int connections;
    private final int lockWaitSeconds;
    private @Nullable Loans current;

    Database(MySql server, int connections, int lockWaitSeconds) {
        this.server = server;
        this.connections = connections;
        this.lockWaitSeconds = lockWaitSeconds;
    }

    private synchronized Loans join() {
        if (current == null || current.generation != server.generation()) {
            if (current != null) {
                current.leave();
            }
            current = new Loans();
        }
        current.users.incrementAndGet();
        return current;
    }

    private Sql borrow(Loans loans) {
        // The pool's own deadline is off: it never answers a request that is served just as that expires.
        Future<SqlConnection> asked = loans.pool.getConnection();
        try {
            // In two halves, so that one long pause of this JVM is not taken for the server's silence.
            long halfMillis = MySql.CONNECT_MILLIS / 2;
            SqlConnection connection = asked.timeout(halfMillis, TimeUnit.MILLISECONDS)
                    .recover(_ -> asked.timeout(halfMillis, TimeUnit.MILLISECONDS))
                    .await();
            return new Sql(connection, server);
        } catch (Exception e) {
            asked.onSuccess(SqlConnection::close);
            // A pool that is merely busy says nothing of the server.
            throw loans.lent.get() > 0 ? new Outage("MySQL", e) : server.down(e);
        }
    }

    /** Runs statements that each commit by themselves. A write that loses a deadlock runs again. */
    public <T extends @Nullable Object> T call(Function<Sql, T> work) {
        server.requireUp();
        Loans loans = join();
        try (Sql sql = borrow(loans)) {
            loans.lent.incrementAndGet();
            try {
                return work.apply(sql);
            } finally {
                loans.lent.decrementAndGet();
            }
        } finally {
            loans.leave();
        }
    }

    public int update(String statement, @Nullable Object... arguments) {
        return call(sql -> sql.update(statement, arguments));
    }

    public <T> List<T> list(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        return call(sql -> sql.list(query, reader, arguments));
    }

    /** The first column, as numbers. */
    public List<Long> ids(String query, @Nullable Object... arguments) {
        return list(query, row -> row.getLong(1), arguments);
    }

    /** Deletes {@code table WHERE ...} a few rows to a commit, so that no lock is held for long. */
    public void deleteAll(String rows, Object... arguments) {
        int deleted;
        do {
            deleted = update("DELETE FROM " + rows + " LIMIT " + ROWS_PER_DELETE, arguments);
        } while (deleted == ROWS_PER_DELETE);
    }

    /** READ COMMITTED. The work runs again after a deadlock, so it must change nothing outside the database. */
    public <T extends @Nullable Object> T transaction(Function<Sql, T> work) {
        return Sql.pastConflicts(() -> call(sql -> sql.transaction(work)));
    }

    /** A {@link #transaction} with no result. */
    public void write(Consumer<Sql> work) {
        transaction(sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** Reads the whole database as it was at one instant, locking nothing. */
    public <T extends @Nullable Object> T snapshot(Function<Sql, T> work) {
        return call(sql -> sql.patient().snapshot(work));
    }
}
