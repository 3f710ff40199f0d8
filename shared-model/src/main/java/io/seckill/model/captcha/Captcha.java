package io.seckill.model.captcha;

import io.seckill.model.Doc;
import io.seckill.model.sale.CaptchaKind;
import org.jspecify.annotations.Nullable;

public record Captcha(
        @Doc("Null where the sale has no captcha") @Nullable String captchaId,
        CaptchaKind kind,
        @Doc("Seconds left to answer") int expiresIn,

        @Doc("A sum to work out, as a PNG in a data: URL") @Nullable
        String image,

        @Nullable ProofOfWork pow,
        @Doc("Only in a rehearsal") @Nullable String answer) {}
