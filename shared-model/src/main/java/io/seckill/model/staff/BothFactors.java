package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.account.Password;

public record BothFactors(
        @Limit(min = 1, max = Password.MAX) String password,
        @Doc("The authenticator's code, or a recovery code") String oneTimePassword) {}
