package io.seckill.model.defence;

import io.seckill.model.Doc;
import io.seckill.model.Limit;

/** A token bucket. */
public record Rate(
        @Doc("Requests a second by which the bucket refills; at least 0.001") @Limit(max = Rate.MAX)
        double perSecond,

        @Doc("Requests that a full bucket holds") @Limit(min = 1, max = Rate.MAX)
        int burst) {

    public static final double MIN_PER_SECOND = 0.001;
    public static final int MAX = 1_000_000;
}
