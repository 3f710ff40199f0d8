package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Lane;
import io.seckill.server.channel.Message;
import io.seckill.server.channel.Post;
import io.seckill.server.channel.Setup;
import io.seckill.server.channel.Targets;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.outbox.Alert;
import io.seckill.server.outbox.Rounds;
import io.seckill.server.outbox.Rush;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Troubles;
import io.seckill.server.webhook.Sender;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Empties the outbox into mail, SMS and webhooks, and tells staff of troubles. Any number of nodes can share the work. */
public final class NoticeVerticle extends DeskVerticle {
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration STEP = Duration.ofMillis(250);
    private static final Duration LOG_KEPT = Duration.ofDays(90);
    private static final int EVENTS_PER_STEP = 2000;
    /** Its own, so that long backlogs keep no shopper or member of staff waiting for one. */
    private static final int CONNECTIONS = 6;

    private final Database database;
    private final Redis redis;
    private final Clock clock;
    private final Setup setup;
    private final Post post;
    private final Composer composer;
    private final Lookout lookout;
    private final Sender webhooks;
    private final Fanout fanout;
    private final List<Dispatcher> dispatchers;

    public NoticeVerticle(
            Vertx vertx,
            MySql mysql,
            RedisServer redisServer,
            Clock clock,
            Revisions revisions,
            Troubles troubles,
            Targets targets,
            Post post,
            Composer composer,
            Lookout lookout) {
        super(new Desk(troubles));
        this.clock = clock;
        this.post = post;
        this.composer = composer;
        this.lookout = lookout;
        setup = composer.setup();
        database = mysql.database(CONNECTIONS);
        redis = new Redis(redisServer);
        Rush rush = new Rush();
        int receivers = Sender.MAX_ENDPOINTS + Channel.values().length;
        Rounds rounds = new Rounds(desk.inbox(Lane.MAX_ROUNDS * receivers, receivers), clock);
        webhooks = new Sender(vertx, database, revisions, rounds, rush, targets, troubles);
        fanout = new Fanout(database, clock, setup, rush);
        dispatchers = Stream.of(Channel.values())
                .map(channel -> new Dispatcher(channel, database, rounds, rush, post, composer))
                .toList();
    }

    @Override
    public Future<?> start() {
        redis.open(vertx).await();
        webhooks.start(desk);
        desk.every("outbox", STEP, this::emptyOutbox);
        desk.every("notice-fanout", STEP, fanout::step);
        desk.every("notice-rounds", TICK, () -> {
            webhooks.tick();
            dispatchers.forEach(Dispatcher::tick);
        });
        desk.every("notice-leases", Dispatcher.RENEWAL, () -> dispatchers.forEach(Dispatcher::renewLeases));
        desk.every("reminders", Duration.ofSeconds(1), composer.reminders()::step);
        desk.every("notice-janitor", Duration.ofHours(1), this::trimLog);
        watchTroubles();
        return Future.succeededFuture();
    }

    /** The ledger is built after this verticle, since sign-ins need the channels first. */
    public void extendHolds(Function<Database, Ledger> ledger) {
        desk.every(
                "notice-extensions",
                Duration.ofMillis(500),
                new Extensions(database, clock, setup, ledger.apply(database))::step);
    }

    private void emptyOutbox() {
        boolean more = database.call(sql -> sql.number("SELECT MIN(id) FROM events")) > 0;
        while (more) {
            more = database.transaction(this::takeEvents) == EVENTS_PER_STEP;
        }
    }

    private int takeEvents(Sql sql) {
        List<Long> ids = sql.list(
                "SELECT id FROM events ORDER BY id LIMIT " + EVENTS_PER_STEP + " FOR UPDATE SKIP LOCKED",
                row -> row.getLong(1));
        if (!ids.isEmpty()) {
            webhooks.keep(sql, ids);
            fanout.keep(sql, ids);
            // The key is forced: a scan would wait on the rows of purchases that have yet to commit.
            sql.update("DELETE e FROM events e FORCE INDEX (PRIMARY) WHERE e.id IN " + Sql.in(ids));
        }
        return ids.size();
    }

    private void trimLog() {
        long beforeMillis = clock.millis() - LOG_KEPT.toMillis();
        database.call(sql -> sql.first(
                        "SELECT id FROM notices WHERE at >= ? ORDER BY id LIMIT 1",
                        row -> row.getLong(1),
                        beforeMillis))
                .or(() -> Optional.of(Long.MAX_VALUE))
                .ifPresent(firstKept -> database.deleteAll("notices WHERE id < ? AND at < ?", firstKept, beforeMillis));
        database.deleteAll("reminders WHERE sale_id IN (SELECT id FROM sales WHERE ends_at < ?)", beforeMillis);
    }

    private void watchTroubles() {
        Alerts alerts = new Alerts(database, this::staff);
        LedgerAlert ledgerAlert = new LedgerAlert(vertx, redis, this::withoutOutbox);
        // Apart, so that waiting for a MySQL that does not answer delays no word of it.
        AtomicReference<Set<Trouble>> others = new AtomicReference<>(Set.of());
        whileStaffListen("alerts-lookout", () -> {
            Map<Boolean, List<Trouble>> found =
                    lookout.troubles().stream().collect(Collectors.partitioningBy(LedgerAlert::concerns));
            others.set(Set.copyOf(found.get(false)));
            ledgerAlert.look(requireNonNull(found.get(true)).stream().findFirst(), clock.millis());
        });
        whileStaffListen("alerts", () -> alerts.look(requireNonNull(others.get()), clock.millis()));
        whileStaffListen("alerts-survey", () -> lookout.survey(database, clock.millis()));
    }

    private List<String> staff() {
        return setup.has(Channel.MAIL) ? setup.rules().staffEmails() : List.of();
    }

    private void whileStaffListen(String job, Runnable task) {
        desk.every(job, Alerts.PERIOD, () -> {
            if (!staff().isEmpty() || webhooks.tellsTroubles()) {
                task.run();
            }
        });
    }

    private List<Supplier<Future<Attempt>>> withoutOutbox(NoticeKind kind, Alert alert) {
        List<Supplier<Future<Attempt>>> messages = new ArrayList<>(webhooks.withoutOutbox(Alerts.event(kind), alert));
        for (String address : staff()) {
            Message mail = composer.alert(Ids.DELIVERY.format(Ids.next()), address, kind, alert);
            messages.add(() -> post.sendFirst(mail));
        }
        return messages;
    }
}
