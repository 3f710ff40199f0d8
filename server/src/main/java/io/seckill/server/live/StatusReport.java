package io.seckill.server.live;

import io.seckill.model.live.Status;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Platform;
import io.seckill.server.web.Route;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The installation's status, read afresh. It is most needed in an outage, so it waits only briefly for a service. */
record StatusReport(Parts parts, Roster roster, HealthCheck health) {
    private static final long PATIENCE_MILLIS = 2000;

    Route route() {
        return Route.get("/api/admin/status", "The nodes, the services and the backlog")
                .answers(200, Status.class)
                .async(call -> Futures.onContext(read()));
    }

    private CompletableFuture<Status> read() {
        Platform platform = parts.platform();
        CompletableFuture<Optional<Long>> offset = ifAnswered(redisClockOffset());
        CompletableFuture<Optional<Long>> statements = ifAnswered(mysqlStatements());
        return CompletableFuture.allOf(
                        offset, statements, ifAnswered(roster.refresh().thenApply(ignored -> true)))
                .thenApply(ignored -> new Status(
                        platform.clock().instant(),
                        platform.settings().demo(),
                        roster.nodes(),
                        health.down(),
                        offset.join().orElse(null),
                        health.persistence(),
                        statements.join().orElse(null),
                        parts.stock().backlog()));
    }

    /** The smallest difference that the reading allows, so that a slow answer is not taken for a wrong clock. */
    private CompletableFuture<Long> redisClockOffset() {
        long sentMillis = parts.platform().clock().millis();
        return Queues.redisMillis(parts.platform().redis())
                .thenApply(millis ->
                        Math.max(millis - parts.platform().clock().millis(), Math.min(0, millis - sentMillis)));
    }

    private CompletableFuture<Long> mysqlStatements() {
        Platform platform = parts.platform();
        if (!platform.ledgerReachable()) {
            return CompletableFuture.failedFuture(new IllegalStateException("MySQL is down"));
        }
        return platform.workers()
                .supply(() -> platform.database()
                        .call(sql -> sql.first("SHOW GLOBAL STATUS LIKE 'Questions'", row -> row.getLong(2)))
                        .orElseThrow());
    }

    private static <T> CompletableFuture<Optional<T>> ifAnswered(CompletableFuture<T> answer) {
        return answer.thenApply(Optional::of)
                .exceptionally(failure -> Optional.empty())
                .completeOnTimeout(Optional.empty(), PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }
}
