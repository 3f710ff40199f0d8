package io.seckill.model.report;

import io.seckill.model.Limit;
import java.util.List;

public record OrderBatch(
        @Limit(min = 1, max = OrderBatch.MAX_ORDERS) List<String> orderIds) {

    public static final int MAX_ORDERS = 1000;

    /** Packing slips are asked for in a URL, which holds this many ids. */
    public static final int MAX_SLIPS = 100;
}
