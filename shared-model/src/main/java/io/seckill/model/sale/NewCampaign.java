package io.seckill.model.sale;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record NewCampaign(
        @Limit(min = 1, max = 200) String name,
        @WhenAbsent("\"slots\"") CampaignKind kind,

        @Doc("Units per shopper over the sales that start together") @Limit(min = 1, max = 10_000) @Nullable
        Integer slotLimit,

        @Doc("Units per shopper over the whole campaign; for sizes, the largest maxQuantity when left out")
        @Limit(min = 1, max = 10_000)
        @Nullable
        Integer campaignLimit,

        @Doc("Created with the campaign, all or none") @Limit(max = NewCampaign.MAX_SALES) @WhenAbsent("[]")
        List<NewSale> sales) {

    public static final int MAX_SALES = 200;
}
