package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each node's copies of small tables current. A writer raises a topic's counter in its own transaction; every
 * node polls all counters in one query, which also sets its clock, and reloads the topics that moved.
 */
public final class Revisions {
    public static final Duration POLL = Duration.ofMillis(200);

    private static final Logger LOG = LoggerFactory.getLogger(Revisions.class);
    private static final int CATCH_UP_SECONDS = 2;

    private final AtomicReference<CompletableFuture<Boolean>> nextPoll =
            new AtomicReference<>(new CompletableFuture<>());
    private final Database database;
    private final Clock clock;
    private final Map<String, Runnable> reloaders = new LinkedHashMap<>();
    private final Map<String, Long> loaded = new HashMap<>();

    public Revisions(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Loads the topic now, and again after each change. */
    public synchronized void watch(String topic, Runnable reload) {
        reloaders.put(topic, reload);
        pollNow();
    }

    /**
     * Gives the topic's new revision. Its row stays locked until the commit, so revisions become visible in order;
     * call this after taking every other lock.
     */
    public static long raise(Sql sql, String topic) {
        sql.update("INSERT INTO revisions VALUES (?, 1) ON DUPLICATE KEY UPDATE revision = revision + 1", topic);
        return sql.number("SELECT revision FROM revisions WHERE topic = ?", topic);
    }

    /**
     * A writer calls this after its commit, so that its own node shows the change before it answers. An outage is left
     * to the next poll: the change is made, and a caller who was told otherwise would make it twice.
     */
    public void refresh() {
        try {
            pollNow();
        } catch (Outage e) {
            LOG.debug("The next poll will show the change", e);
        }
    }

    synchronized void pollNow() {
        CompletableFuture<Boolean> mine = nextPoll.getAndSet(new CompletableFuture<>());
        try {
            poll();
            mine.complete(true);
        } catch (RuntimeException e) {
            mine.completeExceptionally(e);
            throw e;
        }
    }

    /** Completes on the calling event loop once this node knows all that was committed before the call. It asks nothing itself. */
    public Future<Boolean> caughtUp() {
        return Futures.onContext(requireNonNull(nextPoll.get()))
                .timeout(CATCH_UP_SECONDS, TimeUnit.SECONDS)
                .recover(failure -> Future.failedFuture(new Outage("MySQL", failure)));
    }

    private void poll() {
        Map<String, Long> current = new HashMap<>();
        database.call(sql -> {
            long sentMillis = System.currentTimeMillis();
            sql.each(
                    "SELECT topic, revision FROM revisions UNION ALL SELECT '', FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)",
                    row -> current.put(row.getString(1), row.getLong(2)));
            clock.follow(requireNonNull(current.get("")), sentMillis, System.currentTimeMillis());
            return current;
        });
        reloaders.forEach((topic, reload) -> {
            Long revision = current.getOrDefault(topic, 0L);
            if (!revision.equals(loaded.get(topic))) {
                reload.run();
                loaded.put(topic, revision);
            }
        });
    }
}
