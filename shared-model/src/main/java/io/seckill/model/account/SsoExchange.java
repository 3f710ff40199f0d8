package io.seckill.model.account;

import io.seckill.model.Doc;
import io.seckill.model.Limit;

public record SsoExchange(
        @Doc("A JWT from the merchant's identity provider") @Limit(min = 1, max = 8192)
        String token) {}
