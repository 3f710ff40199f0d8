package io.seckill.model;

/** The answer to a sign-in or a renewal. */
public record Session(
        String accessToken,
        String refreshToken,
        @Doc("Seconds that the access token lasts") int expiresIn) {}
