package io.seckill.server.live;

import io.seckill.model.Ids;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Trouble;
import io.seckill.server.order.OrderWorkerVerticle;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** This node's own figures. */
final class Vitals {
    static final String VERSION = "0.1.0";

    private final String role;
    private final OrderWorkerVerticle worker;
    private final Troubles troubles;
    private final Clock clock;
    private final RequestCounter counter;
    private final long id = Ids.next();
    private final Instant startedAt;
    private long measuredNanos = System.nanoTime();
    private long measuredCpuNanos = cpuTime().toNanos();
    private volatile double cpuUse;

    Vitals(String role, Clock clock, RequestCounter counter, OrderWorkerVerticle worker, Troubles troubles) {
        this.role = role;
        this.worker = worker;
        this.troubles = troubles;
        this.counter = counter;
        this.clock = clock;
        startedAt = clock.instant();
    }

    long id() {
        return id;
    }

    String name() {
        return "n_" + Long.toHexString(id);
    }

    /** Called once a second, by one thread. */
    void measureCpuUse() {
        long nowNanos = System.nanoTime();
        long cpuNanos = cpuTime().toNanos();
        double capacity = (double) Math.max(1, nowNanos - measuredNanos)
                * Runtime.getRuntime().availableProcessors();
        cpuUse = Math.min(1, (double) (cpuNanos - measuredCpuNanos) / capacity);
        measuredNanos = nowNanos;
        measuredCpuNanos = cpuNanos;
    }

    List<Trouble> troubles() {
        return troubles.current();
    }

    NodeStatus read() {
        Runtime runtime = Runtime.getRuntime();
        List<Trouble> wrong = troubles();
        return new NodeStatus(
                name(),
                role,
                VERSION,
                startedAt,
                clock.instant(),
                runtime.availableProcessors(),
                cpuUse,
                cpuTime().toMillis(),
                counter.answered(),
                counter.lagMillis(),
                runtime.totalMemory() - runtime.freeMemory(),
                runtime.maxMemory(),
                clock.offsetMillis(),
                worker.brokerOpen(),
                worker.receiving(),
                wrong.isEmpty() ? null : wrong);
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
