package io.seckill.model.account;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record SignUp(
        @Doc("A mobile number; without a + it is read in the shop's region") @Limit(min = 1, max = 40)
        String phone,

        @Limit(min = Password.MIN, max = Password.MAX) String password,

        @Doc("Where sign-up is `verified`: the answer to asking for a code") @Nullable
        String codeId,

        @Doc("Where sign-up is `verified`: the code that was sent") @Nullable
        String code) {}
