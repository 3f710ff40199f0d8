package io.seckill.model.staff;

import io.seckill.model.Doc;

public record SecondFactorStatus(
        @Doc("Whether the caller has an authenticator") boolean enrolled,
        int recoveryCodesLeft,
        @Doc("Whether all staff must have one") boolean required) {}
