package io.seckill.model;

import org.jspecify.annotations.Nullable;

/** The answer to a sign-in or a renewal. */
public record Session(
        String accessToken,

        @Doc("Good for one renewal. Null where the old one came in a cookie, and in a rehearsal") @Nullable
        String refreshToken,

        @Doc("Seconds that the access token lasts") int expiresIn) {}
