package io.seckill.model.sale;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record StockChange(
        @Doc("Units to add; negative to remove") @Limit(min = -NewSale.MAX_STOCK, max = NewSale.MAX_STOCK)
        int delta,

        @Doc("Makes the call safe to repeat after a 503") @Limit(min = 1, max = 64) @Nullable
        String operationId) {}
