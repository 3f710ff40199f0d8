package io.seckill.model.account;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record ShopperAccount(
        String id,
        @Doc("E.164") @Nullable String phone,
        @Doc("False after single sign-on") boolean hasPassword) {}
