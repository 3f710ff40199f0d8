package io.seckill.server.webhook;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Courier;
import io.seckill.server.channel.Lane;
import io.seckill.server.channel.Targets;
import io.seckill.server.outbox.Alert;
import io.seckill.server.outbox.Rounds;
import io.seckill.server.outbox.Rush;
import io.seckill.server.partner.Signatures;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends each endpoint its deliveries in rounds. */
public final class Sender {
    public static final int MAX_ENDPOINTS = 20;

    private static final Duration DEADLINE = Duration.ofSeconds(15);

    private final Vertx vertx;
    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final Courier courier;
    private final Watch watch;
    private final Rush rush;
    private final Rounds rounds;
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();

    private volatile List<Endpoint> endpoints = List.of();

    public Sender(
            Vertx vertx,
            Database database,
            Revisions revisions,
            Rounds rounds,
            Rush rush,
            Targets targets,
            Troubles troubles) {
        this.vertx = vertx;
        this.database = database;
        this.revisions = revisions;
        this.rounds = rounds;
        this.rush = rush;
        clock = rounds.clock();
        courier = new Courier(vertx, targets, DEADLINE);
        watch = new Watch(database, clock, troubles);
    }

    /** Awaits. */
    public void start(Desk desk) {
        vertx.deployVerticle(courier).await();
        revisions.watch(Endpoints.TOPIC, this::reload);
        desk.every("webhook-janitor", Duration.ofMinutes(1), new Janitor(database)::sweep);
        desk.every("webhook-watch", Duration.ofSeconds(1), () -> watch.look(endpoints));
    }

    /** Keeps a copy of these locked events for each endpoint that wants them. Awaits. */
    public void keep(Sql sql, List<Long> eventIds) {
        Backlog.keep(sql, eventIds);
    }

    public void tick() {
        endpoints.forEach(this::startRound);
    }

    public boolean tellsTroubles() {
        return wanting(WebhookEvent.TROUBLE_BEGAN).findAny().isPresent()
                || wanting(WebhookEvent.TROUBLE_ENDED).findAny().isPresent();
    }

    /** For each endpoint that wants the alert, a way to send it that needs no MySQL. */
    public List<Supplier<Future<Attempt>>> withoutOutbox(WebhookEvent event, Alert alert) {
        String body = Json.text(Messages.of(event, clock.instant(), alert));
        return wanting(event)
                .<Supplier<Future<Attempt>>>map(endpoint -> {
                    List<Courier.Letter> letter = List.of(new Courier.Letter(Ids.DELIVERY.format(Ids.next()), body));
                    return () -> courier.send(endpoint.url(), endpoint.keys().signatures(clock.millis()), 0, letter)
                            .map(List::getFirst);
                })
                .toList();
    }

    /** Whether any endpoint hears of held orders, by which the merchant's own systems could tell winners. Awaits. */
    public static boolean tellsOfHolds(Sql sql) {
        return Endpoint.all(sql).stream().anyMatch(endpoint -> endpoint.wants(WebhookEvent.ORDER_HELD));
    }

    private Stream<Endpoint> wanting(WebhookEvent event) {
        return endpoints.stream().filter(endpoint -> endpoint.wants(event));
    }

    private void reload(Sql sql) {
        endpoints = Endpoint.all(sql);
        lanes.keySet().retainAll(endpoints.stream().map(Endpoint::id).toList());
        lanes.values().forEach(Lane::wake);
    }

    private void startRound(Endpoint endpoint) {
        if (endpoint.enabled()) {
            Lane lane = lanes.computeIfAbsent(endpoint.id(), _ -> new Lane());
            // For more, the endpoint is looked up again, since it may have been edited.
            rounds.start(
                    endpoint,
                    lane,
                    rush.on(clock.millis()),
                    size -> round(endpoint, lane, size),
                    () -> endpoints.stream()
                            .filter(now -> now.id() == endpoint.id())
                            .forEach(this::startRound));
        }
    }

    private List<Attempt> round(Endpoint endpoint, Lane lane, int size) {
        List<DeliveryRow> deliveries =
                database.transaction(sql -> DeliveryLog.claim(sql, endpoint.id(), size, clock.millis()));
        if (deliveries.isEmpty()) {
            return List.of();
        }
        List<WebhookMessage> messages = database.call(sql -> {
            rush.look(sql, clock.millis());
            return Messages.of(sql, deliveries);
        });
        List<Courier.Letter> letters = IntStream.range(0, deliveries.size())
                .mapToObj(i ->
                        new Courier.Letter(Ids.DELIVERY.format(deliveries.get(i).id()), Json.text(messages.get(i))))
                .toList();
        Signatures signatures = endpoint.keys().signatures(clock.millis());
        List<Attempt> attempts = lane.inTurn(
                        letters.size(), () -> courier.send(endpoint.url(), signatures, lane.turn(), letters))
                .await();
        database.write(sql -> {
            DeliveryLog.DELIVERIES.record(sql, deliveries, attempts, clock.millis());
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
