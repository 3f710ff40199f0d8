package io.seckill.model.account;

import io.seckill.model.Limit;

public record SignIn(
        @Limit(min = 1, max = 40) String phone,
        @Limit(min = 1, max = Password.MAX) String password) {}
