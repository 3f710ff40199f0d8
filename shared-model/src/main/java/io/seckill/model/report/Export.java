package io.seckill.model.report;

import io.seckill.model.Json;

/** The CSV files of a sale or a campaign. */
public enum Export {
    ORDERS,
    /** Paid orders that have yet to be shipped, with their addresses. */
    PACKING,
    PAYMENTS;

    public String fileName() {
        return Json.name(this) + ".csv";
    }
}
