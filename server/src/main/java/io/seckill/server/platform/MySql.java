package io.seckill.server.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.live.Trouble;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.NetClientOptions;
import io.vertx.mysqlclient.MySQLBuilder;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.mysqlclient.MySQLException;
import io.vertx.mysqlclient.SslMode;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The MySQL server as this node's pools share it: how to reach it, what its errors mean, and whether it is down. */
public final class MySql {
    static final int CONNECT_MILLIS = 2000;
    private static final long PROBE_PAUSE_MILLIS = 200;
    private static final int USUAL_LOCK_WAIT_SECONDS = 5;

    /** Errors about the statement or its data. Any other error is about the server, and is waited out. */
    private static final Set<String> FAULT_CLASSES = Set.of("21", "22", "23", "42", "45");

    private static final Set<Integer> FAULT_CODES = Set.of(1265, 1267, 1364, 1366, 1525, 3819, 3988, 4025);
    private static final Set<Integer> READ_ONLY = Set.of(1290, 1792, 1836);
    private static final Set<Integer> DISK_FULL = Set.of(1021, 1114, 3675);
    private static final String NO_SPACE = "No space left on device";

    private final Vertx vertx;
    private final Context home;
    private final Troubles troubles;
    private final MySQLConnectOptions options;
    private final AtomicInteger generation = new AtomicInteger();
    private final AtomicReference<@Nullable Outage> outage = new AtomicReference<>();

    public MySql(Vertx vertx, Settings settings, Troubles troubles) {
        this.vertx = vertx;
        this.troubles = troubles;
        home = vertx.getOrCreateContext();
        options = settings.url(
                "SECKILL_MYSQL_URL",
                "mysql://user:password@host:port/database",
                url -> options(ServiceUrl.parse(url, "mysql"), settings));
    }

    private static MySQLConnectOptions options(ServiceUrl url, Settings settings) {
        SslMode mode = "off".equals(url.query().get("tls"))
                ? SslMode.DISABLED
                : switch (url.query().getOrDefault("sslMode", "verify-full")) {
                    case "disable" -> SslMode.DISABLED;
                    case "trust" -> SslMode.REQUIRED;
                    case "verify-ca" -> SslMode.VERIFY_CA;
                    default -> SslMode.VERIFY_IDENTITY;
                };
        ClientSSLOptions tls = new ClientSSLOptions()
                .setTrustAll(mode == SslMode.REQUIRED)
                .setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_IDENTITY ? "HTTPS" : "");
        settings.servicesTrust().ifPresent(tls::setTrustOptions);
        return new MySQLConnectOptions()
                .setHost(url.onlyHost().bareName())
                .setPort(url.onlyHost().portOr(3306))
                .setUser(requireNonNullElse(url.user(), ""))
                .setPassword(requireNonNullElse(url.password(), ""))
                .setDatabase(url.path())
                .setCharacterEncoding(UTF_8.name())
                .setSslMode(mode)
                .setSslOptions(tls);
    }

    /** Refuses a server that can lose a commit to a power cut. Awaits. */
    public static void verify(Database database) {
        database.call(sql -> {
            long flush = sql.number("SELECT @@GLOBAL.innodb_flush_log_at_trx_commit");
            // MariaDB's 3 flushes even more often.
            requireDurable(flush == 1 || flush == 3, "innodb_flush_log_at_trx_commit", flush);
            // Recovery rolls back whatever the binary log lacks.
            long sync = sql.number("SELECT IF(@@GLOBAL.log_bin, @@GLOBAL.sync_binlog, 1)");
            requireDurable(sync == 1, "sync_binlog", sync);
            return true;
        });
    }

    private static void requireDurable(boolean holds, String variable, long value) {
        if (!holds) {
            throw new SettingsException(
                    "SECKILL_MYSQL_URL",
                    "this server can lose orders and payments that it has committed (" + variable + " is " + value
                            + "); set its " + variable + " to 1");
        }
    }

    public Database database(int connections) {
        return new Database(this, connections, USUAL_LOCK_WAIT_SECONDS);
    }

    /** For work on many sales at once, which must soon give up on a row that one of them has stuck. */
    public Database impatientDatabase(int connections) {
        return new Database(this, connections, 1);
    }

    Pool newPool(int connections, int lockWaitSeconds) {
        // wait_timeout frees the locks of a node that vanished in mid-transaction.
        String session =
                "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED; SET autocommit = 1, time_zone = '+00:00',"
                        + " innodb_lock_wait_timeout = " + lockWaitSeconds
                        + ", wait_timeout = 60, net_write_timeout = 300,"
                        + " sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'";
        return MySQLBuilder.pool()
                .using(vertx)
                .connectingTo(options)
                .with(new NetClientOptions().setConnectTimeout(CONNECT_MILLIS).setTcpKeepAlive(true))
                .with(new PoolOptions()
                        .setMaxSize(connections)
                        .setConnectionTimeout(0)
                        .setIdleTimeout(50)
                        .setMaxLifetime(1800))
                .withConnectHandler(connection ->
                        connection.query(session).execute().onComplete(_ -> connection.close(), _ -> dropConnections()))
                .build();
    }

    /** A pool of an earlier generation lends no more. The client cannot evict one connection, so a whole pool goes. */
    int generation() {
        return generation.get();
    }

    private void dropConnections() {
        generation.incrementAndGet();
    }

    /** Fails at once while the server is down. */
    void requireUp() {
        Outage current = outage.get();
        if (current != null) {
            throw current;
        }
    }

    RuntimeException explain(Exception failure) {
        if (!(failure instanceof MySQLException error)) {
            return down(failure);
        }
        String stateClass = requireNonNullElse(error.getSqlState(), "08").substring(0, 2);
        if (READ_ONLY.contains(error.getErrorCode())) {
            // A switchover: new connections go wherever the server's name leads now.
            troubles.note(Trouble.Kind.MYSQL_READ_ONLY);
            dropConnections();
        } else if (DISK_FULL.contains(error.getErrorCode())
                || String.valueOf(error.getMessage()).contains(NO_SPACE)) {
            troubles.note(Trouble.Kind.MYSQL_DISK_FULL);
        } else if (FAULT_CODES.contains(error.getErrorCode()) || FAULT_CLASSES.contains(stateClass)) {
            return new SqlFault(error);
        } else if (stateClass.equals("08")) {
            return down(error);
        }
        return new Outage("MySQL", error);
    }

    Outage down(Exception cause) {
        Outage found = new Outage("MySQL", cause);
        if (outage.compareAndSet(null, found)) {
            dropConnections();
            home.runOnContext(_ -> probe());
        }
        return found;
    }

    private void probe() {
        Pool pool = newPool(1, 1);
        // The pool throws once Vert.x is closing.
        Futures.attempt(() -> pool.query("DO 1").execute())
                .timeout(CONNECT_MILLIS, TimeUnit.MILLISECONDS)
                .andThen(_ -> pool.close())
                .onComplete(_ -> outage.set(null), _ -> vertx.setTimer(PROBE_PAUSE_MILLIS, _ -> probe()));
    }
}
