package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.WhenAbsent;

public record Refund(
        @Doc("Put the order's units back on sale, or back in the product once the sale has ended") @WhenAbsent("false")
        boolean restock) {}
