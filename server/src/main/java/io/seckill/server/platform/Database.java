package io.seckill.server.platform;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.seckill.db.MysqlUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pool of MySQL connections. Calls block, so they never run on an event loop. They fail with an {@link Outage} when
 * trying again may help, and otherwise with an {@link SqlFault}.
 */
public final class Database implements AutoCloseable {
    private static final int ATTEMPTS = 4;
    private static final int ROWS_PER_DELETE = 5000;
    private static final Set<Integer> CONFLICTS = Set.of(1020, 1213);

    /** Errors about the statement or its data. Any other error is about the server, and is waited out. */
    private static final Set<String> FAULT_CLASSES = Set.of("21", "22", "23", "42", "45");

    private static final Set<Integer> FAULT_CODES = Set.of(1265, 1364, 1366, 1525, 3819, 4025);

    private final HikariDataSource pool;
    private final Breaker breaker;

    public Database(MysqlUrl url, String name, int connections) {
        HikariConfig config = new HikariConfig();
        config.setPoolName(name);
        config.setJdbcUrl(url.jdbcUrl());
        config.setUsername(url.user());
        config.setPassword(url.password());
        config.setMaximumPoolSize(connections);
        // With none kept idle the pool stops retrying during an outage, and so has no back-off to sit out after it.
        config.setMinimumIdle(0);
        config.setConnectionTimeout(2000);
        config.setValidationTimeout(1000);
        config.setKeepaliveTime(30_000);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.addDataSourceProperty("socketTimeout", "10000");
        config.addDataSourceProperty("connectTimeout", "2000");
        // wait_timeout frees the locks of a node that vanished in mid-transaction.
        config.setConnectionInitSql("SET time_zone = '+00:00', innodb_lock_wait_timeout = 5, wait_timeout = 60,"
                + " net_write_timeout = 300, sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'");
        pool = new HikariDataSource(config);
        breaker = new Breaker(name, () -> pool.isClosed() || answers(url));
    }

    private static boolean answers(MysqlUrl url) {
        try (Connection probe = DriverManager.getConnection(
                url.jdbcUrl() + "&connectTimeout=2000&socketTimeout=2000", url.user(), url.password())) {
            return probe.isValid(2);
        } catch (SQLException e) {
            return false;
        }
    }

    private <T extends @Nullable Object> T lend(Function<Connection, T> use) {
        breaker.check();
        try (Connection connection = pool.getConnection()) {
            return use.apply(connection);
        } catch (SQLException e) {
            throw noted(new Outage("MySQL", e));
        } catch (Outage e) {
            throw noted(e);
        }
    }

    /** A pool that is merely busy gives no SQL state, and a lock that timed out gives another. */
    private Outage noted(Outage outage) {
        if (outage.getCause() instanceof SQLException cause
                && requireNonNullElse(cause.getSQLState(), "").startsWith("08")) {
            breaker.open(outage);
        }
        return outage;
    }

    /** Runs statements that each commit by themselves. */
    public <T extends @Nullable Object> T call(Function<Sql, T> work) {
        return lend(connection -> work.apply(new Sql(connection)));
    }

    public int update(String statement, @Nullable Object... arguments) {
        return call(sql -> sql.update(statement, arguments));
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
        for (int attempt = 1; ; attempt++) {
            try {
                return between(List.of("START TRANSACTION"), work);
            } catch (Outage e) {
                if (attempt == ATTEMPTS
                        || !(e.getCause() instanceof SQLException cause && CONFLICTS.contains(cause.getErrorCode()))) {
                    throw e;
                }
            }
        }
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
        return between(
                List.of(
                        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
                        "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY"),
                sql -> work.apply(sql.patient()));
    }

    private <T extends @Nullable Object> T between(List<String> opening, Function<Sql, T> work) {
        return lend(connection -> {
            Sql sql = new Sql(connection);
            boolean committed = false;
            try {
                opening.forEach(sql::execute);
                T result = work.apply(sql);
                sql.execute("COMMIT");
                committed = true;
                return result;
            } finally {
                if (!committed) {
                    rollBack(connection);
                }
            }
        });
    }

    private void rollBack(Connection connection) {
        try {
            new Sql(connection).execute("ROLLBACK");
        } catch (RuntimeException e) {
            pool.evictConnection(connection);
        }
    }

    static RuntimeException translate(SQLException e) {
        String state = requireNonNullElse(e.getSQLState(), "08");
        boolean fault = FAULT_CODES.contains(e.getErrorCode()) || FAULT_CLASSES.contains(state.substring(0, 2));
        return fault ? new SqlFault(e) : new Outage("MySQL", e);
    }

    @Override
    public void close() {
        pool.close();
    }
}
