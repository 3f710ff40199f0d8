package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.Role;
import io.seckill.model.account.Password;

public record NewStaffMember(
        @Doc("Letters, digits and . _ @ + -; case does not count") @Limit(min = 1, max = 64)
        String username,

        @Limit(min = Password.MIN, max = Password.MAX) String password,
        Role role) {}
