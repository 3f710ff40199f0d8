package io.seckill.model.sale;

import java.util.List;
import org.jspecify.annotations.Nullable;

public record Campaign(
        String id,
        String name,
        CampaignKind kind,
        @Nullable Integer slotLimit,
        @Nullable Integer campaignLimit,
        List<Sale> sales) {}
