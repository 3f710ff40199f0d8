package io.seckill.model.review;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.report.OrderBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders to take out of a sale. Unpaid ones are cancelled. */
public record Removal(
        @Limit(min = 1, max = OrderBatch.MAX_ORDERS) List<String> orderIds,

        @Doc("Refund the paid ones that have not been shipped, and put their units back")
        boolean refund,

        @Doc("First ban their accounts from the shop, until the bans are lifted")
        boolean ban,

        @Doc("Kept with the bans") @Limit(max = 255) @Nullable
        String reason) {}
