package io.seckill.model.staff;

import io.seckill.model.Limit;
import io.seckill.model.Role;
import io.seckill.model.account.Password;
import org.jspecify.annotations.Nullable;

/** What is null stays as it is. A change ends the member's sessions. */
public record StaffEdit(
        @Nullable Role role,

        @Limit(min = Password.MIN, max = Password.MAX) @Nullable
        String password) {}
