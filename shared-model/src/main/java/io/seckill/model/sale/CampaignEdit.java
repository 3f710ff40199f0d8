package io.seckill.model.sale;

import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record CampaignEdit(
        @Limit(min = 1, max = 200) String name,
        @Limit(min = 1, max = 10_000) @Nullable Integer slotLimit,
        @Limit(min = 1, max = 10_000) @Nullable Integer campaignLimit) {}
