package io.seckill.model.simulation;

import io.seckill.model.Json;

/** What a simulated crowd does. */
public enum Scenario {
    FLASH_CROWD,
    SHOPPING,
    PURCHASE,
    BROWSE,
    BOTS,
    CAPACITY;

    /** Whether only so many shoppers are at work at a time, and the next comes as one leaves. */
    public boolean takesTurns() {
        return this == SHOPPING || this == PURCHASE || this == BROWSE;
    }

    /** As it is typed after {@code --scenario}. */
    public String option() {
        return Json.name(this).replace('_', '-');
    }
}
