package io.seckill.model.report;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.util.List;

public record RefundBatch(
        @Limit(min = 1, max = OrderBatch.MAX_ORDERS) List<String> orderIds,

        @Doc("Put the orders' units back on sale, or back in the product once the sale has ended") @WhenAbsent("false")
        boolean restock) {}
