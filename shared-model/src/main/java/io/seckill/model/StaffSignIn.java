package io.seckill.model;

import org.jspecify.annotations.Nullable;

public record StaffSignIn(
        String username,
        @Limit(min = 1, max = 256) String password,

        @Doc("After `second_factor_required`: the authenticator's code, or a recovery code") @Nullable
        String oneTimePassword) {
    public StaffSignIn(String username, String password) {
        this(username, password, null);
    }
}
