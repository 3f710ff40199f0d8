package io.seckill.model.zone;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** What delivery costs for one order in this currency. */
public record Fee(
        @Limit(min = 3, max = 3) String currency,
        @Limit(max = Limit.MAX_MONEY_MINOR) long feeMinor,

        @Doc("Delivery is free for goods worth this much or more")
        @Limit(min = 1, max = Limit.MAX_MONEY_MINOR)
        @Nullable
        Long freeAboveMinor) {}
