package io.seckill.model.webhook;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.util.List;

public record NewWebhook(
        @Limit(min = 1, max = 2000) String url,

        @Doc("Empty for the usual ones: the first seven") @Limit(max = 20) @WhenAbsent("[]")
        List<WebhookEvent> events,

        @WhenAbsent("true") boolean enabled) {}
