package io.seckill.model.captcha;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record CaptchaAnswer(
        @Nullable String captchaId,

        @Doc("The number, as text or as a number. For proof of work, ALTCHA's base64 payload will also do") @Nullable
        JsonNode answer) {}
