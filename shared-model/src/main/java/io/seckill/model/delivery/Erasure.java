package io.seckill.model.delivery;

import io.seckill.model.Doc;
import io.seckill.model.WhenAbsent;

public record Erasure(
        @Doc("Erase although a paid order has yet to be shipped to the shopper's address") @WhenAbsent("false")
        boolean evenIfUnshipped) {}
