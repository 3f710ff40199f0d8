package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record CheckoutEdit(
        @Doc("Null for no checkout; left out, it stays as it is") @Limit(min = 1, max = 2000) @Nullable
        String url) {}
