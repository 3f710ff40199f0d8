package io.seckill.model.account;

import io.seckill.model.Limit;

public record PasswordChange(
        @Limit(min = 1, max = Password.MAX) String currentPassword,
        @Limit(min = Password.MIN, max = Password.MAX) String newPassword) {}
