package io.seckill.model.report;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record VariantSold(
        @Doc("Its size and colour") @Nullable String option,
        String sku,
        long paidUnits,
        @Doc("Of the paid units") long shippedUnits,

        @Doc("What the paid orders cost, without shipping or added tax")
        long goodsMinor) {}
