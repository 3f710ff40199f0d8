package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One try at paying an order through a built-in provider. */
public record PaymentAttempt(
        @Doc("The provider knows it as the order number") String id,
        ProviderName provider,
        ProviderMode mode,
        AttemptState state,
        long totalMinor,
        String currency,
        @Doc("The provider's own id") @Nullable String reference,
        @Nullable String failure,
        Instant createdAt) {}
