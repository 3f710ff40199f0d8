package io.seckill.model.provider;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record StripeKeys(
        @Doc("A secret or restricted key, which also decides between test and live mode")
        String secretKey,

        @Doc("The signing secret of the webhook endpoint") String webhookSecret,

        @Doc("What Stripe allows the account; 25 by default") @Limit(min = 2, max = 10_000) @Nullable
        Integer callsPerSecond) {
    @Override
    public String toString() {
        return "StripeKeys[hidden]";
    }
}
