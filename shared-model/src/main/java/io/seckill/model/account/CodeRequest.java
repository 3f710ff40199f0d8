package io.seckill.model.account;

import io.seckill.model.Limit;

public record CodeRequest(@Limit(min = 1, max = 40) String phone, CodePurpose purpose) {}
