package io.seckill.model.sale;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The part of a sale's terms that can change after its start. A null window is none; a null end of the waitlist is the usual. */
public record SaleCorrection(
        long priceMinor,
        Instant endsAt,
        @Nullable Instant waitlistEndsAt,
        CaptchaKind captcha,
        @Nullable Integer paymentWindowSeconds,
        SaleAccess access) {}
