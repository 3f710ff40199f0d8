package io.seckill.model.account;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record ShopperAccount(
        String id,
        @Doc("E.164") @Nullable String phone,

        @Doc("False for an account made by a code or by single sign-on")
        boolean hasPassword,

        @Doc("Whether a code or the identity provider has shown the number to be theirs")
        boolean phoneProven,

        @Doc("Always proven") @Nullable String email,

        @Doc("Of the messages that the shop sends; null until they have one") @Nullable
        Language language) {}
