package io.seckill.model.shop;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record ShopEdit(
        @Limit(min = 1, max = 60) String name,

        @Doc("Such as #1a5fb4; null for the storefront's own red") @Nullable
        String colour) {}
