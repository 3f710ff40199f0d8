package io.seckill.model.account;

import io.seckill.model.Limit;

public record PasswordReset(
        @Limit(min = 1, max = 40) String phone,
        String codeId,
        String code,
        @Limit(min = Password.MIN, max = Password.MAX) String newPassword) {}
