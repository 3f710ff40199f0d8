package io.seckill.server.live;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Workers;
import io.seckill.server.sale.Offer;
import io.seckill.server.web.Call;
import io.seckill.server.web.Door;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The live counters' round. On each second of MySQL's clock every node collects and publishes its counts, a little
 * later it samples the stock, and at the half second it sends its streams the sum. Each step has a thread of its own,
 * so one that waits for a service holds up no other.
 */
public final class Live {
    private static final int COUNT_AT_MILLIS = 0;
    private static final int SAMPLE_AT_MILLIS = 300;
    private static final int SEND_AT_MILLIS = 500;
    private static final int EARLY_MILLIS = 50;
    private static final int REDIS_PATIENCE_MILLIS = 300;
    private static final Duration UNTIL_WOKEN = Duration.ofDays(1);

    private final Parts parts;
    private final Platform platform;
    private final RequestCounter counter;
    private final Vitals vitals;
    private final Roster roster;
    private final Exchange exchange;
    private final Archive archive;
    private final Streams streams;
    private final Frames frames;
    private final Totals totals = new Totals();
    private @Nullable Metrics metrics;
    private volatile long countedSecond;

    /** {@code stillAdmitted} says whether the credential of a call that began earlier would still get in. */
    public Live(Parts parts, Predicate<Call> stillAdmitted) {
        this.parts = parts;
        platform = parts.platform();
        counter = new RequestCounter(platform.vertx(), parts.offers());
        vitals = new Vitals(parts, counter);
        roster = platform.own(new Roster(platform, vitals));
        exchange = new Exchange(platform.redis(), vitals.id());
        archive = new Archive(platform, parts.offers(), vitals.id());
        streams = new Streams(stillAdmitted);
        HealthCheck health = new HealthCheck(platform, parts.relay()::connected);
        frames = new Frames(platform.clock(), new Sampler(parts), new BookWatch(parts), roster, health);
    }

    public void start(Routes routes, Door door) {
        door.observe(counter);
        addRoutes(routes);
        roster.announce();
        // Closed after the jobs, so that a node that stops loses none of its last second.
        platform.own(() -> {
            count(lastSecond() + 1);
            archive.write();
        });
        Job archiving = platform.every("live-archive", Duration.ofSeconds(1), archive::write);
        if (parts.worker() != null) {
            platform.every(
                    "live-prune",
                    Duration.ofMinutes(10),
                    () -> Archive.prune(platform.database(), platform.clock().millis()));
        }
        Job auditing = platform.every(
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
            if (parts.worker() != null) {
                archive.addLevels(second, moved);
            }
            auditing.wake();
        });
        everySecond("live-send", SEND_AT_MILLIS, this::send);
    }

    private void addRoutes(Routes routes) {
        // Its own thread, since the shared ones are all waiting when MySQL is slow and metrics matter most.
        Workers scraper = platform.own(new Workers("metrics", 1, 16));
        frames.health().addTo(routes);
        routes.add(new StatusReport(parts, roster, frames.health()).route());
        routes.add(new Replay(platform.database()).route());
        routes.add(Route.get("/api/admin/live", "Server-sent events: a frame a second of all real sales together")
                .answers(200, Streams.MEDIA_TYPE)
                .refuses(ErrorCode.OVERLOADED)
                .direct(call -> streams.open(call, NodeSecond.ALL_SALES)));
        routes.add(Route.get(
                        "/api/admin/sales/{id}/live", "Server-sent events: a frame a second of a sale or a rehearsal")
                .answers(200, Streams.MEDIA_TYPE)
                .refuses(ErrorCode.OVERLOADED)
                .direct(call -> streams.open(
                        call, parts.offers().get(call.id(Ids.SALE)).row().id())));
        routes.add(Route.get("/api/admin/metrics", "This node's metrics, for Prometheus")
                .answers(200, "text/plain")
                .direct(call -> scraper.submit(() -> metrics(routes).scrape())
                        .onComplete(text -> call.send(200, Metrics.MEDIA_TYPE, Buffer.buffer(text)), call::fail)));
    }

    /** Built at the first scrape, so that a node that nobody scrapes does not pay for it at its start. */
    private synchronized Metrics metrics(Routes routes) {
        if (metrics == null) {
            metrics = new Metrics(parts, routes, totals, counter, frames);
        }
        return metrics;
    }

    /** The second before this one, even for a timer that fired a moment early. */
    private long lastSecond() {
        return (platform.clock().millis() + EARLY_MILLIS) / 1000 - 1;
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
        CompletableFuture.allOf(exchange.fetch(), roster.refresh())
                .exceptionally(failure -> null)
                .completeOnTimeout(null, REDIS_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        exchange.take(streams.watched(), platform.clock().millis() / 1000).forEach((saleId, tally) -> {
            Offer offer = parts.offers().find(saleId);
            if (saleId == NodeSecond.ALL_SALES) {
                streams.send(saleId, frames.ofAllSales(tally));
            } else if (offer != null) {
                streams.send(saleId, frames.ofSale(offer, tally));
            } else {
                streams.end(saleId);
            }
        });
    }

    private void everySecond(String name, int atMillis, Runnable task) {
        wakeAt(platform.every(name, UNTIL_WOKEN, task), atMillis);
    }

    private void wakeAt(Job job, int atMillis) {
        // Counted from a little ahead, so that a timer that fires a moment early does not fire twice.
        long delay = 1000L + EARLY_MILLIS - Math.floorMod(platform.clock().millis() + EARLY_MILLIS - atMillis, 1000);
        platform.vertx().setTimer(delay, ignored -> {
            job.wake();
            wakeAt(job, atMillis);
        });
    }
}
