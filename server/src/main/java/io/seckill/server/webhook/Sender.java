package io.seckill.server.webhook;

import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Courier;
import io.seckill.server.channel.Lane;
import io.seckill.server.channel.Targets;
import io.seckill.server.partner.Signatures;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.MySql;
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
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends each endpoint its deliveries in rounds, each in a task of its own, so that a dead receiver delays no other. */
public final class Sender extends DeskVerticle {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final Duration TICK = Duration.ofMillis(100);

    /** Its own, so that long backlogs keep no shopper or member of staff waiting for one. */
    private static final int CONNECTIONS = 4;

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final Courier courier;
    private final Watch watch;
    private final Rush rush;
    private final Inbox rounds = desk.inbox(Lane.MAX_ROUNDS * Endpoints.MAX_ENDPOINTS, Endpoints.MAX_ENDPOINTS);
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();
    private volatile List<Endpoint> endpoints = List.of();

    /** Any number of nodes can share the work. */
    public Sender(Vertx vertx, MySql server, Clock clock, Revisions revisions, Targets targets, Troubles troubles) {
        super(new Desk(troubles));
        this.clock = clock;
        this.revisions = revisions;
        database = server.database(CONNECTIONS);
        courier = new Courier(vertx, targets, Duration.ofSeconds(15));
        watch = new Watch(database, clock, troubles);
        rush = new Rush(database);
    }

    @Override
    public Future<?> start() {
        vertx.deployVerticle(courier).await();
        revisions.watch(Endpoints.TOPIC, this::reload);
        desk.every("webhook-events", Duration.ofMillis(250), () -> Backlog.fill(database));
        desk.every("webhook-rounds", TICK, () -> endpoints.forEach(this::startRound));
        desk.every("webhook-janitor", Duration.ofMinutes(1), new Janitor(database)::sweep);
        desk.every("webhook-watch", Duration.ofSeconds(1), () -> watch.look(endpoints));
        desk.every("webhook-rush", Rush.PERIOD, rush::look);
        return Future.succeededFuture();
    }

    private void reload(Sql sql) {
        endpoints = Endpoint.all(sql);
        lanes.keySet().retainAll(endpoints.stream().map(Endpoint::id).toList());
        lanes.values().forEach(Lane::wake);
    }

    private void startRound(Endpoint endpoint) {
        Lane lane = lanes.computeIfAbsent(endpoint.id(), _ -> new Lane());
        int size = endpoint.enabled() ? lane.begin(clock.millis(), rush.on()) : 0;
        if (size == 0) {
            return;
        }
        rounds.submit(() -> round(endpoint, lane, size))
                .onComplete(
                        attempts -> {
                            lane.ended(attempts, clock.millis());
                            if (attempts.stream().filter(Attempt::succeeded).count() == size && !rush.on()) {
                                // More may be waiting. The endpoint is looked up again, since it may have been edited.
                                endpoints.stream()
                                        .filter(now -> now.id() == endpoint.id())
                                        .forEach(this::startRound);
                            }
                        },
                        failure -> {
                            if (!(failure instanceof Outage || failure instanceof InterruptedException)) {
                                LOG.error("A round of {} failed", endpoint, failure);
                            }
                            lane.broke(clock.millis());
                        });
    }

    private List<Attempt> round(Endpoint endpoint, Lane lane, int size) {
        List<DeliveryRow> deliveries =
                database.transaction(sql -> DeliveryLog.claim(sql, endpoint.id(), size, clock.millis()));
        if (deliveries.isEmpty()) {
            return List.of();
        }
        List<WebhookMessage> messages = database.call(sql -> Messages.of(sql, deliveries));
        List<Courier.Letter> letters = IntStream.range(0, deliveries.size())
                .mapToObj(i -> new Courier.Letter(deliveries.get(i).shown().id(), Json.text(messages.get(i))))
                .toList();
        Signatures signatures = endpoint.keys().signatures(clock.millis());
        List<Attempt> attempts = lane.inTurn(
                        letters.size(), () -> courier.send(endpoint.url(), signatures, lane.turn(), letters))
                .await();
        database.write(sql -> {
            DeliveryLog.record(sql, deliveries, attempts, clock.millis());
            if (attempts.stream().anyMatch(Attempt::gone)) {
                Revisions.raise(sql, Endpoints.TOPIC);
                sql.update(
                        "UPDATE webhooks SET enabled = FALSE, gone = TRUE WHERE id = ? AND url = ? AND enabled",
                        endpoint.id(),
                        endpoint.url().toString());
            }
            if (!attempts.isEmpty()) {
                boolean failing = attempts.stream().noneMatch(Attempt::succeeded);
                sql.update("UPDATE webhooks SET failing = ? WHERE id = ?", failing, endpoint.id());
            }
        });
        return attempts;
    }
}
