package io.seckill.model.simulation;

import io.seckill.model.Json;

/** How a crowd is spread over the time after the opening. */
public enum Arrival {
    AT_ONCE,
    /** Busiest at the opening, and falling evenly to nobody. */
    SPIKE,
    STEADY,
    /** From nobody, rising evenly. */
    RAMP;

    /** The part of the duration that has passed when this part of the crowd has come; both run from 0 to 1. */
    public double timeOf(double crowd) {
        return switch (this) {
            case AT_ONCE -> 0;
            case SPIKE -> 1 - Math.sqrt(1 - crowd);
            case STEADY -> crowd;
            case RAMP -> Math.sqrt(crowd);
        };
    }

    /** As it is typed after {@code --arrival}. */
    public String option() {
        return Json.name(this).replace('_', '-');
    }
}
