package io.seckill.server.preflight;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.live.Health;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Status;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Finding.Code;
import io.seckill.server.books.Phase;
import io.seckill.server.sale.Listing;
import io.seckill.server.stock.Auditor;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Whether the installation can carry a sale. */
record SystemChecks(Auditor auditor, Supplier<Future<Status>> statuses) {
    private static final long CLOCK_TOLERANCE_MILLIS = 500;

    List<Finding> of(List<Listing> sales) {
        Status status = statuses.get().await();
        return List.of(gate(sales, status), services(status), workers(status), clocks(status));
    }

    private Finding gate(List<Listing> sales, Status status) {
        List<Audit> audits = sales.stream()
                .filter(sale ->
                        sale.row().phase() != Phase.DRAFT && !status.down().contains(Health.Service.REDIS))
                .map(sale -> auditor.audit(sale.row().id()))
                .toList();
        List<String> problems =
                audits.stream().flatMap(audit -> audit.problems().stream()).toList();
        if (!problems.isEmpty()) {
            return Code.BOOKS_UNBALANCED.found("The books do not balance: %s", String.join(". ", problems));
        }
        return audits.stream().anyMatch(Audit::preloaded)
                ? Code.GATE_LOADED.found(
                        "Redis and the ledger agree that %s units are available",
                        audits.stream().mapToLong(Audit::available).sum())
                : Code.GATE_NOT_LOADED.found("The gate is not loaded yet, which happens by itself before the start");
    }

    private static Finding services(Status status) {
        if (!status.down().isEmpty()) {
            return Code.SERVICE_DOWN.found(
                    "The server cannot use %s",
                    status.down().stream().map(Json::name).collect(Collectors.joining(", ")));
        }
        if (!status.troubles().isEmpty()) {
            return Code.TROUBLES.found(
                    "%s",
                    status.troubles().stream()
                            .map(trouble -> trouble.kind().sentence())
                            .distinct()
                            .collect(Collectors.joining(". ")));
        }
        return switch (status.redisPersistence()) {
            case ALWAYS -> Code.SERVICES_UP.found("All services answer, and Redis stores every purchase on disk");
            case UNKNOWN ->
                Code.REDIS_DURABILITY_UNKNOWN.found("Redis does not say whether it stores purchases on disk");
            case DELAYED, NONE ->
                Code.REDIS_NOT_DURABLE.found(
                        "A crash of Redis could lose the latest purchases; set appendonly yes and appendfsync always");
        };
    }

    private static Finding workers(Status status) {
        List<NodeStatus> nodes = status.nodes();
        long storing = nodes.stream()
                .filter(node -> Boolean.TRUE.equals(node.workerHealthy()))
                .count();
        if (storing == 0) {
            return Code.NO_WORKER.found("No node is storing orders");
        }
        return nodes.stream().allMatch(node -> node.relayHealthy() && !Boolean.FALSE.equals(node.workerHealthy()))
                ? Code.WORKERS_STORING.found(
                        "%s of %s nodes store orders, and %s purchases are waiting",
                        storing, nodes.size(), status.backlog())
                : Code.WORKER_STALLED.found("A node's relay or worker has stalled");
    }

    private static Finding clocks(Status status) {
        long worst = status.nodes().stream()
                .mapToLong(node -> Math.abs(node.clockOffsetMillis()))
                .reduce(Math.abs(requireNonNullElse(status.redisClockOffsetMillis(), 0L)), Math::max);
        return worst <= CLOCK_TOLERANCE_MILLIS
                ? Code.CLOCKS_AGREE.found("The clocks are within %s ms of each other", Math.max(1, worst))
                : Code.CLOCKS_APART.found("A clock is %s ms away from MySQL's; run NTP on every machine", worst);
    }
}
