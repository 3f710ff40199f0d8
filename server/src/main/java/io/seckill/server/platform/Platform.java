package io.seckill.server.platform;

import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one node's features share. It closes whatever they hand it, last first. */
public final class Platform implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Platform.class);
    private static final int CONNECTIONS = 16;
    private static final int MAX_WAITING_WORK = 4096;

    private final Deque<AutoCloseable> owned = new ArrayDeque<>();
    private final Clock clock = new Clock();
    private final Settings settings;
    private final Vertx vertx;
    private final Database database;
    private final Redis redis;
    private final Revisions revisions;
    private final Workers workers;
    private final Job revisionPoll;
    private volatile int boundPort;

    public Platform(Settings settings, Vertx vertx) {
        this.settings = settings;
        this.vertx = vertx;
        try {
            redis = own(new Redis(settings));
            redis.sentinelWatch().ifPresent(watch -> every("sentinel-watch", Duration.ofMillis(250), watch));
            database = own(new Database(settings.mysql(), "mysql", CONNECTIONS));
            workers = own(new Workers("worker", CONNECTIONS, MAX_WAITING_WORK));
            // Its own connection, so that a starved pool cannot delay a ban or a sale's change.
            revisions = new Revisions(own(new Database(settings.mysql(), "mysql-revisions", 1)), clock);
            revisions.pollNow();
            revisionPoll = every("revisions", Revisions.POLL, revisions::pollNow);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public Settings settings() {
        return settings;
    }

    /** The port that shoppers reach: the one really bound, once the node listens. */
    public int port() {
        return boundPort == 0 ? settings.port() : boundPort;
    }

    public void listeningOn(int port) {
        boundPort = port;
    }

    public Vertx vertx() {
        return vertx;
    }

    public Clock clock() {
        return clock;
    }

    public Database database() {
        return database;
    }

    public Redis redis() {
        return redis;
    }

    public Revisions revisions() {
        return revisions;
    }

    /** For work that blocks on {@link #database}. */
    public Workers workers() {
        return workers;
    }

    /** Whether MySQL answered this node's latest poll. */
    public boolean ledgerReachable() {
        return revisionPoll.healthy();
    }

    public Job every(String name, Duration pause, Runnable task) {
        return own(new Job(name, pause, task));
    }

    public synchronized <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        while (!owned.isEmpty()) {
            try {
                owned.pop().close();
            } catch (Exception e) {
                LOG.warn("A part did not close cleanly", e);
            }
        }
    }
}
