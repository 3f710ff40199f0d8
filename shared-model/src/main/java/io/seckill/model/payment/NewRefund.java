package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import org.jspecify.annotations.Nullable;

public record NewRefund(
        @Doc("All that is left of the payment when left out") @Limit(min = 1, max = NewPayment.MAX_MINOR) @Nullable
        Long amountMinor,

        @Doc("End the order, and put its units back on sale, or in the product once the sale has ended")
        @WhenAbsent("false")
        boolean restock) {}
