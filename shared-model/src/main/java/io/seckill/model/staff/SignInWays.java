package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.account.SignInOptions;

/** Whether shoppers can get in at all, for a check before a sale. */
public record SignInWays(
        SignInOptions options,
        @Doc("Whether any shopper has an account") boolean anyShopper) {}
