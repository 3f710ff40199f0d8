package io.seckill.server.live;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.live.Status;
import io.seckill.server.order.OrderWorkerVerticle;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.Auditor;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.stock.StockViews;
import io.seckill.server.web.Admission;
import io.seckill.server.web.Door;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live counters' round. On each second of MySQL's clock every node collects and publishes its counts, a little
 * later it samples the stock, and at the half second it sends its streams the sum. Each step is a job of its own,
 * so one that waits for a service holds up no other.
 */
public final class LiveVerticle extends DeskVerticle {
    private static final int COUNT_AT_MILLIS = 0;
    private static final int SAMPLE_AT_MILLIS = 300;
    private static final int SEND_AT_MILLIS = 500;
    private static final int CONNECTIONS = 3;
    private static final int EARLY_MILLIS = 50;
    private static final int REDIS_PATIENCE_MILLIS = 300;
    private static final Duration UNTIL_WOKEN = Duration.ofDays(1);

    private final Database database;
    private final Clock clock;
    private final Offers offers;
    private final Redis redis;
    private final RequestCounter counter;
    private final Vitals vitals;
    private final Roster roster;
    private final HealthCheck health;
    private final Exchange exchange;
    private final Archive archive;
    private final Streams streams;
    private final Frames frames;
    private final StatusReport status;
    private final Inbox sharedInbox;
    private final StockViews views;
    private final Totals totals = new Totals();
    private @Nullable Metrics metrics;
    private volatile long countedSecond;

    /** {@code sharedInbox} is only watched. */
    public LiveVerticle(
            Vertx vertx,
            Settings settings,
            MySql mysql,
            RedisServer redisServer,
            Clock clock,
            Revisions revisions,
            Offers offers,
            StockVerticle stock,
            OrderWorkerVerticle worker,
            String role,
            Admission admission,
            Inbox sharedInbox,
            Troubles troubles) {
        super(new Desk(troubles));
        this.clock = clock;
        this.offers = offers;
        this.sharedInbox = sharedInbox;
        database = mysql.database(CONNECTIONS);
        redis = new Redis(redisServer);
        views = stock.views();
        counter = new RequestCounter(vertx, offers);
        vitals = new Vitals(role, clock, counter, worker, troubles);
        roster = new Roster(redis, clock, vitals);
        health = new HealthCheck(mysql.database(1), redis, revisions, worker::brokerOpen, roster, troubles);
        exchange = new Exchange(redis, vitals.id());
        archive = new Archive(database, revisions, offers, vitals.id());
        streams = new Streams(admission::stillAdmits);
        frames = new Frames(
                clock,
                new Sampler(database, clock, revisions, views, new Queues(redis, stock.gates())),
                new BookWatch(database, revisions, new Auditor(database, stock.gates())),
                roster,
                health);
        status = new StatusReport(
                settings.demo(),
                database,
                desk.inbox(1, 256),
                redis,
                clock,
                views,
                roster,
                health,
                new Neighbours(settings, clock));
    }

    public Set<Long> unbalanced() {
        return frames.bookWatch().unbalanced();
    }

    public Future<Status> status() {
        return status.read();
    }

    public Door.Observer counter() {
        return counter;
    }

    @Override
    public Future<?> start() {
        redis.open(vertx).await();
        health.start(desk);
        roster.announce();
        // So that a node that stops loses none of its last second.
        desk.atClose(() -> {
            count(lastSecond() + 1);
            archive.write();
        });
        desk.atClose(roster::leave);
        boolean works = vitals.read().workerHealthy() != null;
        Job archiving = desk.every("live-archive", Duration.ofSeconds(1), archive::write);
        if (works) {
            desk.every("live-prune", Duration.ofMinutes(10), () -> Archive.prune(database, clock.millis()));
        }
        Job auditing = desk.every(
                "live-audit",
                UNTIL_WOKEN,
                () -> frames.bookWatch().round(frames.sampler().samples(), streams.watched()));
        everySecond("live-count", COUNT_AT_MILLIS, () -> {
            vitals.measureCpuUse();
            count(lastSecond());
            archiving.wake();
            roster.announce();
        });
        everySecond("live-sample", SAMPLE_AT_MILLIS, () -> {
            long second = lastSecond();
            List<Sample> moved = frames.sampler().round(streams.watched());
            if (works) {
                archive.addLevels(second, moved);
            }
            auditing.wake();
        });
        everySecond("live-send", SEND_AT_MILLIS, this::send);
        return Future.succeededFuture();
    }

    /** The replay of a long sale takes long, so it is read on the shared connections. */
    public void addTo(Routes routes, Database shared) {
        new Replay(shared).addTo(routes);
        // Its own inbox, since the shared one is full when MySQL is slow and metrics matter most.
        Inbox scraper = desk.inbox(1, 16);
        health.addTo(routes);
        routes.add(status.route());

        routes.add(Route.get("/api/admin/live", "Server-sent events: a frame a second of all real sales together")
                .answers(200, Streams.MEDIA_TYPE)
                .refuses(ErrorCode.OVERLOADED)
                .direct(call -> streams.open(call, NodeSecond.ALL_SALES)));
        routes.add(offers.recalling(
                Route.get("/api/admin/sales/{id}/live", "Server-sent events: a frame a second of a sale or a rehearsal")
                        .answers(200, Streams.MEDIA_TYPE)
                        .refuses(ErrorCode.OVERLOADED)
                        .direct(call -> streams.open(
                                call, offers.get(call.id(Ids.SALE)).row().id())),
                call -> call.id(Ids.SALE)));
        routes.add(offers.recalling(
                Route.get(
                                "/api/admin/campaigns/{id}/live",
                                "Server-sent events: a frame a second of the sales that a campaign has now, together")
                        .answers(200, Streams.MEDIA_TYPE)
                        .refuses(ErrorCode.OVERLOADED)
                        .direct(call -> streams.open(call, campaign(call.id(Ids.CAMPAIGN)))),
                call -> call.id(Ids.CAMPAIGN)));
        routes.add(Route.get("/api/admin/metrics", "This node's metrics, for Prometheus")
                .answers(200, "text/plain")
                .direct(call -> scraper.submit(() -> metrics(routes).scrape())
                        .onComplete(text -> call.send(200, Metrics.MEDIA_TYPE, Buffer.buffer(text)), call::fail)));
    }

    /** Built at the first scrape, so that a node that nobody scrapes does not pay for it at its start. */
    private Metrics metrics(Routes routes) {
        if (metrics == null) {
            metrics = new Metrics(views, sharedInbox, vitals, routes, totals, counter, frames);
        }
        return metrics;
    }

    /** The second before this one, even for a timer that fired a moment early. */
    private long lastSecond() {
        return (clock.millis() + EARLY_MILLIS) / 1000 - 1;
    }

    private void count(long second) {
        if (second == countedSecond) {
            return;
        }
        countedSecond = second;
        List<Sheet> sheets = counter.collect();
        NodeSecond counted = NodeSecond.of(countedSecond, sheets);
        Map<Long, byte[]> encoded = counted.encode();
        exchange.publish(countedSecond, encoded);
        archive.addRequests(counted, encoded);
        totals.add(sheets, counted);
    }

    private void send() {
        Future.join(exchange.fetch(), roster.refresh())
                .timeout(REDIS_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .otherwiseEmpty()
                .await();
        Collection<Streams.Subject> subjects = streams.subjects();
        Map<Long, Tally> tallies = exchange.take(streams.watched(), clock.millis() / 1000);
        for (Streams.Subject subject : subjects) {
            Tally tally = new Tally();
            subject.saleIds().stream()
                    .flatMap(id -> Stream.ofNullable(tallies.get(id)))
                    .forEach(tally::add);
            send(subject, tally);
        }
    }

    private void send(Streams.Subject subject, Tally tally) {
        long id = subject.id();
        Offer offer = offers.find(id);
        if (id == NodeSecond.ALL_SALES) {
            streams.send(id, frames.ofAllSales(tally));
        } else if (offer != null) {
            streams.send(id, frames.ofSale(offer, tally));
        } else if (offers.campaign(id).isPresent()) {
            streams.send(id, frames.ofCampaign(subject.saleIds(), tally));
        } else if (offers.isSetAside(id)) {
            offers.recall(id);
        } else {
            streams.end(id);
        }
    }

    private Streams.Subject campaign(long id) {
        List<Long> saleIds =
                offers.ofCampaign(id).stream().map(offer -> offer.row().id()).toList();
        if (saleIds.isEmpty()) {
            throw Refusal.notFound("campaign");
        }
        return new Streams.Subject(id, saleIds);
    }

    private void everySecond(String name, int atMillis, Runnable task) {
        wakeAt(desk.every(name, UNTIL_WOKEN, task), atMillis);
    }

    private void wakeAt(Job job, int atMillis) {
        // Counted from a little ahead, so that a timer that fires a moment early does not fire twice.
        long delay = 1000L + EARLY_MILLIS - Math.floorMod(clock.millis() + EARLY_MILLIS - atMillis, 1000);
        vertx.setTimer(delay, _ -> {
            job.wake();
            wakeAt(job, atMillis);
        });
    }
}
