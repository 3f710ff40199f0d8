package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each node's copies of small tables current. A writer raises a topic's counter in its own transaction; every
 * node polls all counters in one query, which also sets its clock, and reloads the topics that moved.
 */
public final class Revisions extends DeskVerticle {
    private static final Logger LOG = LoggerFactory.getLogger(Revisions.class);
    private static final int CATCH_UP_SECONDS = 2;

    /** Its own, so that a starved pool cannot delay a ban or a sale's change. */
    private final Database connection;

    private final Database writers;
    private final Clock clock;
    private final Job poll;
    private final Map<String, Consumer<Sql>> reloaders = new ConcurrentHashMap<>();
    private final Map<String, Long> loaded = new HashMap<>();
    private final Set<String> stale = ConcurrentHashMap.newKeySet();
    private volatile boolean reachable = true;

    /** {@code writers} is where {@link #transaction} runs. */
    public Revisions(MySql server, Database writers, Clock clock, Troubles troubles) {
        super(new Desk(troubles));
        this.writers = writers;
        this.clock = clock;
        connection = server.database(1);
        poll = desk.every("revisions", Duration.ofMillis(200), this::poll);
    }

    @Override
    public Future<?> start() {
        return poll.runNow();
    }

    /** Loads the topic now, and again after each change. */
    public void watch(String topic, Consumer<Sql> reload) {
        reloaders.put(topic, reload);
        poll.runNow().await();
    }

    /**
     * Gives the topic's new revision. Its row stays locked until the commit, so revisions become visible in order;
     * call this after taking every other lock.
     */
    public static long raise(Sql sql, String topic) {
        sql.update("INSERT INTO revisions VALUES (?, 1) ON DUPLICATE KEY UPDATE revision = revision + 1", topic);
        return sql.number("SELECT revision FROM revisions WHERE topic = ?", topic);
    }

    /** Writes to a topic's table. Its revision is locked first, so its writers take turns. This node has reloaded on return. */
    public <T> T transaction(String topic, Function<Sql, T> work) {
        T result = writers.transaction(sql -> {
            raise(sql, topic);
            return work.apply(sql);
        });
        refresh();
        return result;
    }

    /** A {@link #transaction} with no result. */
    public void change(String topic, Consumer<Sql> change) {
        transaction(topic, sql -> {
            change.accept(sql);
            return true;
        });
    }

    /**
     * A writer calls this after its commit, so that its own node shows the change before it answers. A failure is left
     * to the next poll: the change is made, and a caller who was told otherwise would make it twice.
     */
    public void refresh() {
        poll.runNow()
                .onFailure(failure -> LOG.debug("The next poll will show the change", failure))
                .otherwiseEmpty()
                .await();
    }

    /** Completes on the calling event loop once this node knows all that was committed before the call. It asks nothing itself. */
    public Future<Void> caughtUp() {
        return soon(poll.nextRun());
    }

    /** Runs a topic's reload at once, though nothing has changed, and completes on the calling event loop. */
    public Future<Void> reload(String topic) {
        stale.add(topic);
        return soon(poll.runNow());
    }

    /** Whether MySQL answered this node's latest poll. */
    public boolean ledgerReachable() {
        return reachable;
    }

    private static Future<Void> soon(Future<Void> poll) {
        return Futures.onCaller(poll.timeout(CATCH_UP_SECONDS, TimeUnit.SECONDS))
                .recover(failure -> Future.failedFuture(new Outage("MySQL", failure)));
    }

    private void poll() {
        try {
            connection.call(sql -> {
                Map<String, Long> current = read(sql);
                Job.forEach(reloaders.entrySet(), topic -> {
                    Long revision = current.getOrDefault(topic.getKey(), 0L);
                    if (stale.remove(topic.getKey()) || !revision.equals(loaded.get(topic.getKey()))) {
                        loaded.remove(topic.getKey());
                        topic.getValue().accept(sql);
                        loaded.put(topic.getKey(), revision);
                    }
                });
                return current;
            });
            reachable = true;
        } catch (Outage e) {
            reachable = false;
            throw e;
        }
    }

    private Map<String, Long> read(Sql sql) {
        Map<String, Long> current = new HashMap<>();
        long sentMillis = System.currentTimeMillis();
        sql.each(
                "SELECT topic, revision FROM revisions UNION ALL SELECT '', FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)",
                row -> current.put(row.getString(1), row.getLong(2)));
        clock.follow(requireNonNull(current.get("")), sentMillis, System.currentTimeMillis());
        return current;
    }
}
