package io.seckill.model.simulation;

import io.seckill.model.Json;

/** What a simulated crowd does. */
public enum Scenario {
    FLASH_CROWD,
    PURCHASE,
    BROWSE,
    BOTS,
    CAPACITY;

    /** As it is typed after {@code --scenario}. */
    public String option() {
        return Json.name(this).replace('_', '-');
    }
}
