package io.seckill.sim.drill;

import java.time.Duration;
import java.util.List;

/** What the judge found of one fault. {@code notes} explains each count that should have been 0, and anything else wrong. */
public record Finding(
        Fault fault,
        int orders,
        int payments,
        int rejected,
        int oversold,
        int unitsLost,
        int doubleOrders,
        int paymentsLost,
        int unresolved,
        Duration recovery,
        List<String> notes) {

    public static final Duration RECOVERY_GOAL = Duration.ofSeconds(5);

    public boolean sound() {
        return notes.isEmpty();
    }

    public boolean prompt() {
        return recovery.compareTo(RECOVERY_GOAL) <= 0;
    }
}
