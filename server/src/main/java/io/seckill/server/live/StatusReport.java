package io.seckill.server.live;

import io.seckill.model.live.ServiceCpu;
import io.seckill.model.live.Status;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Redis;
import io.seckill.server.stock.StockViews;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The installation's status, read afresh. It is most needed in an outage, so it waits only briefly for a service. */
record StatusReport(
        boolean demo,
        Database database,
        Inbox inbox,
        Redis redis,
        Clock clock,
        StockViews views,
        Roster roster,
        HealthCheck health,
        Neighbours neighbours) {
    private static final long PATIENCE_MILLIS = 2000;

    Route route() {
        return Route.get("/api/admin/status", "The nodes, the services and the backlog")
                .answers(200, Status.class)
                .async(_ -> Futures.onCaller(read()));
    }

    Future<Status> read() {
        Future<Long> offset = redisClockOffset();
        Future<List<ServiceCpu>> cpu = inbox.submit(() -> Futures.aside(neighbours::cpuTimes));
        Future<Long> statements =
                inbox.submit(() -> database.list("SHOW GLOBAL STATUS LIKE 'Questions'", row -> row.getLong(2))
                        .getFirst());
        return Future.join(offset, cpu, statements, roster.refresh())
                .timeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .otherwiseEmpty()
                .map(_ -> new Status(
                        clock.instant(),
                        demo,
                        roster.nodes(),
                        health.down(),
                        offset.result(),
                        health.persistence(),
                        statements.result(),
                        cpu.succeeded() ? cpu.result() : List.of(),
                        views.backlog(),
                        roster.troubles()));
    }

    /** The smallest difference that the reading allows, so that a slow answer is not taken for a wrong clock. */
    private Future<Long> redisClockOffset() {
        long sentMillis = clock.millis();
        return Queues.redisMillis(redis)
                .map(millis -> Math.max(millis - clock.millis(), Math.min(0, millis - sentMillis)));
    }
}
