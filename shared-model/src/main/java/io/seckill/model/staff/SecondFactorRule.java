package io.seckill.model.staff;

import io.seckill.model.Doc;

public record SecondFactorRule(
        @Doc("Whether staff with no authenticator can do nothing but set one up")
        boolean required) {}
