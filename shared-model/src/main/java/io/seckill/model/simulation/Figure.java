package io.seckill.model.simulation;

import java.util.Optional;

/** The figures by which runs are compared. More is better in each. */
public enum Figure {
    QPS,
    /** Estimated from CPU time, and not measured. */
    CEILING,
    ORDERS;

    /** 0 where the run does not have it. */
    public double of(Run run) {
        Run.Cpu cpu = run.cpu();
        return switch (this) {
            case QPS -> run.qps();
            case CEILING -> cpu == null ? 0 : cpu.ceilingQps();
            case ORDERS -> run.ordersPerSecond();
        };
    }

    public Optional<Run.Range> spreadIn(Run run) {
        return Optional.ofNullable(run.spread()).map(spread -> switch (this) {
            case QPS -> spread.qps();
            case CEILING -> spread.ceilingQps();
            case ORDERS -> spread.ordersPerSecond();
        });
    }
}
