package io.seckill.server.live;

import io.seckill.model.Ids;
import io.seckill.model.live.NodeStatus;
import io.seckill.server.platform.Clock;
import java.time.Duration;
import java.time.Instant;

/** This node's own figures. */
final class Vitals {
    static final String VERSION = "0.1.0";

    private final Parts parts;
    private final Clock clock;
    private final RequestCounter counter;
    private final long id = Ids.next();
    private final Instant startedAt;
    private long measuredNanos = System.nanoTime();
    private long measuredCpuNanos = cpuTime().toNanos();
    private volatile double cpuUse;

    Vitals(Parts parts, RequestCounter counter) {
        this.parts = parts;
        this.counter = counter;
        clock = parts.platform().clock();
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

    NodeStatus read() {
        Runtime runtime = Runtime.getRuntime();
        return new NodeStatus(
                name(),
                parts.role(),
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
                parts.relay().connected(),
                parts.worker() == null ? null : parts.worker().healthy());
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
