package io.seckill.model.shop;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record Shop(
        String name,
        @Doc("Changes whenever the logo does") @Nullable String logoUrl) {}
