package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.account.Password;

public record Enrolment(
        @Limit(min = 1, max = Password.MAX) String password,
        @Doc("The key that the authenticator was given") String secret,
        @Doc("The code that it shows now") String oneTimePassword) {}
