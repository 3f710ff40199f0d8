package io.seckill.model.payment;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record CheckoutSettings(
        @Doc("The merchant's checkout page") @Nullable String url,

        @Doc("Whether the pretend checkout stands in for one")
        boolean demo,

        @Doc("Where shoppers come back to, and where the checkout calls")
        String publicUrl) {}
