package io.seckill.model.webhook;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record Webhook(
        String id,
        String url,
        @Doc("Empty for the usual ones: the first seven") List<WebhookEvent> events,
        boolean enabled,

        @Doc("Whether a 410 switched it off. Its events are kept until it is switched on again")
        boolean gone,

        @Doc("Whether the latest attempts all failed") boolean failing,

        @Doc("When the oldest event happened that has yet to be delivered") @Nullable
        Instant waitingSince,

        @Doc("When the oldest event happened whose delivery has `failed`") @Nullable
        Instant failedSince) {}
