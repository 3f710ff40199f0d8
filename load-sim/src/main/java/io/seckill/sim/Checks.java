package io.seckill.sim;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.sim.admin.SimulationException;
import org.jspecify.annotations.Nullable;

/** Refusals of options, made before anything starts. */
final class Checks {
    private Checks() {}

    static void range(String option, @Nullable Integer value, int least, int most) {
        require(
                value == null || (value >= least && value <= most),
                option + " must be from " + count(least) + " to " + count(most) + ", not " + value + ".");
    }

    /** An option that would have no effect is a mistake, and ignoring it would mislead. */
    static void onlyIf(boolean fits, String option, @Nullable Object value, String where) {
        require(fits || value == null, option + " applies only " + where + ".");
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new SimulationException(otherwise);
        }
    }
}
