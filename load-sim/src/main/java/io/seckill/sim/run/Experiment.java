package io.seckill.sim.run;

import io.seckill.model.simulation.Capacity;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A question, and the runs that answer it. */
public interface Experiment {
    Findings conduct(Rehearser rehearser);

    /** {@code judged}: the run that thresholds apply to. */
    record Findings(
            List<Run> runs,
            Run judged,
            @Nullable Forecast forecast,
            @Nullable Capacity capacity) {}
}
