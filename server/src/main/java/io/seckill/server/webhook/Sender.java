package io.seckill.server.webhook;

import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each endpoint its deliveries in rounds, each in a task of its own, so that a dead receiver delays no other. A round
 * grows while the receiver keeps up, and rounds become rare while it fails.
 */
public final class Sender extends DeskVerticle {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final int SMALLEST_ROUND = 4;

    /** One round a tick, which caps what webhooks can take from a sale's processors. */
    private static final int LARGEST_ROUND = 50;

    private static final long IDLE_REST_MILLIS = 300;
    private static final long LONGEST_REST_MILLIS = 30_000;

    /** An endpoint's pace. Only the task that has made it {@code busy} sends. */
    private static final class Lane {
        final AtomicBoolean busy = new AtomicBoolean();
        volatile long restsUntilMillis;
        volatile int size = SMALLEST_ROUND;
        volatile int failedRounds;
        volatile int turn;
    }

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final Courier courier;
    private final Watch watch;
    private final Inbox rounds;
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();
    private volatile List<Endpoint> endpoints = List.of();

    /** Any number of nodes can share the work. */
    public Sender(
            Vertx vertx, Database database, Clock clock, Revisions revisions, Targets targets, Troubles troubles) {
        super(new Desk(troubles));
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        courier = new Courier(vertx, targets);
        watch = new Watch(database, clock, troubles);
        rounds = desk.inbox(Endpoints.MAX_ENDPOINTS, Endpoints.MAX_ENDPOINTS);
    }

    @Override
    public Future<?> start() {
        revisions.watch(Endpoints.TOPIC, this::reload);
        desk.every("webhook-events", Duration.ofMillis(250), () -> Backlog.fill(database));
        desk.every("webhook-rounds", TICK, this::startRounds);
        desk.every("webhook-janitor", Duration.ofMinutes(1), new Janitor(database)::sweep);
        desk.every("webhook-watch", Duration.ofSeconds(1), () -> watch.look(endpoints));
        return Future.succeededFuture();
    }

    private void reload(Sql sql) {
        endpoints = Endpoint.all(sql);
        lanes.keySet().retainAll(endpoints.stream().map(Endpoint::id).toList());
        lanes.values().forEach(lane -> lane.restsUntilMillis = 0);
    }

    private void startRounds() {
        for (Endpoint endpoint : endpoints) {
            Lane lane = lanes.computeIfAbsent(endpoint.id(), _ -> new Lane());
            if (endpoint.enabled() && clock.millis() >= lane.restsUntilMillis && lane.busy.compareAndSet(false, true)) {
                rounds.submit(() -> round(endpoint, lane)).onComplete((restMillis, failure) -> {
                    if (failure != null && !(failure instanceof Outage || failure instanceof InterruptedException)) {
                        LOG.error("A round of {} failed", endpoint, failure);
                    }
                    lane.restsUntilMillis = clock.millis() + (failure == null ? restMillis : 2000);
                    lane.busy.set(false);
                });
            }
        }
    }

    /** Gives the milliseconds to rest afterwards. */
    private long round(Endpoint endpoint, Lane lane) {
        List<DeliveryRow> deliveries =
                database.transaction(sql -> DeliveryLog.claim(sql, endpoint.id(), lane.size, clock.millis()));
        if (deliveries.isEmpty()) {
            return IDLE_REST_MILLIS;
        }
        List<WebhookMessage> messages = database.call(sql -> Messages.of(sql, deliveries));
        List<Attempt> attempts = courier.send(
                endpoint.url(),
                endpoint.keys().signatures(clock.millis()),
                lane.turn,
                IntStream.range(0, deliveries.size())
                        .mapToObj(i ->
                                new Courier.Letter(deliveries.get(i).shown().id(), Json.text(messages.get(i))))
                        .toList());
        int delivered = (int) attempts.stream().filter(Attempt::succeeded).count();
        database.write(sql -> {
            if (attempts.stream().anyMatch(Attempt::gone)) {
                Revisions.raise(sql, Endpoints.TOPIC);
                sql.update(
                        "UPDATE webhooks SET enabled = FALSE, gone = TRUE WHERE id = ? AND url = ? AND enabled",
                        endpoint.id(),
                        endpoint.url().toString());
            }
            sql.update("UPDATE webhooks SET failing = ? WHERE id = ?", delivered == 0, endpoint.id());
            DeliveryLog.record(sql, deliveries, attempts, clock.millis());
        });
        lane.size = Math.max(SMALLEST_ROUND, Math.min(LARGEST_ROUND, 2 * delivered));
        int failedRounds = delivered == 0 ? lane.failedRounds + 1 : 0;
        lane.failedRounds = failedRounds;
        if (failedRounds == 0) {
            return 0;
        }
        int nextTurn = lane.turn + 1;
        lane.turn = nextTurn;
        return Math.min(LONGEST_REST_MILLIS, 500L << Math.min(failedRounds, 10));
    }
}
