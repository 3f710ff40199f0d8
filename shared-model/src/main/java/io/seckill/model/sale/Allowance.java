package io.seckill.model.sale;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What one shopper may still order in a sale, whatever its state and its stock. */
public record Allowance(
        int quantity,
        @Doc("Why the quantity is 0") @Nullable Obstacle obstacle) {

    public enum Obstacle {
        /** A live order, which one that was refunded without a restock still is. */
        HAS_ORDER,
        LAPSES,
        CAMPAIGN_LIMIT
    }
}
