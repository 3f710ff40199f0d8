package io.seckill.model.webhook;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record SigningSecret(
        @Doc("A Standard Webhooks secret, `whsec_` and base64")
        String secret,

        @Doc("Until when a secret that it replaced holds too; null if none does") @Nullable
        Instant oldValidUntil) {}
