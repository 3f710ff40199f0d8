package io.seckill.model.webhook;

import io.seckill.model.Doc;

public record SigningSecret(
        @Doc("A Standard Webhooks secret, `whsec_` and base64")
        String secret) {}
