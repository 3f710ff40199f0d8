package io.seckill.model;

import org.jspecify.annotations.Nullable;

public record Renewal(
        @Doc("A browser leaves it out and sends its cookie") @Nullable
        String refreshToken) {}
