package io.seckill.server.webhook;

import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each endpoint its deliveries in rounds, on a thread of its own, so that a dead receiver delays no other. A round
 * grows while the receiver keeps up, and rounds become rare while it fails.
 */
public final class Sender {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final int SMALLEST_ROUND = 4;

    /** One round a tick, which caps what webhooks can take from a sale's processors. */
    private static final int LARGEST_ROUND = 50;

    private static final long IDLE_REST_MILLIS = 300;
    private static final long LONGEST_REST_MILLIS = 30_000;

    /** An endpoint's pace. Only the thread that has made it {@code busy} sends. */
    private static final class Lane {
        final AtomicBoolean busy = new AtomicBoolean();
        volatile long restsUntilMillis;
        volatile int size = SMALLEST_ROUND;
        volatile int failedRounds;
        volatile int turn;
    }

    private final Platform platform;
    private final Courier courier;
    private final Workers threads;
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();
    private volatile List<Endpoint> endpoints = List.of();

    private Sender(Platform platform, Targets targets) {
        this.platform = platform;
        courier = new Courier(platform.vertx(), targets);
        threads = platform.own(new Workers("webhook", Endpoints.MAX_ENDPOINTS, Endpoints.MAX_ENDPOINTS));
    }

    /** Any number of nodes can share the work. */
    public static void start(Platform platform, Targets targets) {
        Sender sender = new Sender(platform, targets);
        platform.revisions().watch(Endpoints.TOPIC, sender::reload);
        platform.every("webhook-events", Duration.ofMillis(250), () -> Backlog.fill(platform.database()));
        platform.every("webhook-rounds", TICK, sender::startRounds);
        platform.every("webhook-janitor", Duration.ofMinutes(1), new Janitor(platform)::sweep);
    }

    private void reload() {
        endpoints = platform.database().call(Endpoint::all).stream()
                .filter(Endpoint::enabled)
                .toList();
        lanes.keySet().retainAll(endpoints.stream().map(Endpoint::id).toList());
        lanes.values().forEach(lane -> lane.restsUntilMillis = 0);
    }

    private void startRounds() {
        for (Endpoint endpoint : endpoints) {
            Lane lane = lanes.computeIfAbsent(endpoint.id(), ignored -> new Lane());
            if (platform.clock().millis() >= lane.restsUntilMillis && lane.busy.compareAndSet(false, true)) {
                var unused = threads.supply(() -> round(endpoint, lane)).whenComplete((restMillis, failure) -> {
                    if (failure != null && !(Futures.cause(failure) instanceof Outage)) {
                        LOG.error("A round of {} failed", endpoint, failure);
                    }
                    lane.restsUntilMillis = platform.clock().millis() + (failure == null ? restMillis : 2000);
                    lane.busy.set(false);
                });
            }
        }
    }

    /** Gives the milliseconds to rest afterwards. */
    private long round(Endpoint endpoint, Lane lane) {
        Database database = platform.database();
        List<DeliveryRow> deliveries = database.transaction(sql -> DeliveryLog.claim(
                sql, endpoint.id(), lane.size, platform.clock().millis()));
        if (deliveries.isEmpty()) {
            return IDLE_REST_MILLIS;
        }
        List<WebhookMessage> messages = database.call(sql -> Messages.of(sql, deliveries));
        List<Attempt> attempts = courier.send(
                endpoint,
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
                        "UPDATE webhooks SET enabled = FALSE WHERE id = ? AND url = ?",
                        endpoint.id(),
                        endpoint.url().toString());
            }
            sql.update("UPDATE webhooks SET failing = ? WHERE id = ?", delivered == 0, endpoint.id());
            DeliveryLog.record(sql, deliveries, attempts, platform.clock().millis());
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
