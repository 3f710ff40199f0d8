package io.seckill.model.webhook;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record Webhook(
        String id,
        String url,
        @Doc("Empty for all") List<WebhookEvent> events,
        @Doc("A receiver that answers 410 is switched off") boolean enabled,
        @Doc("Whether the latest attempts all failed") boolean failing,

        @Doc("When the oldest event happened that has yet to be delivered") @Nullable
        Instant waitingSince) {}
