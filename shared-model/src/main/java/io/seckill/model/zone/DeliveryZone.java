package io.seckill.model.zone;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.util.List;

public record DeliveryZone(
        @Doc("Shoppers see it") @Limit(min = 1, max = 60) String name,

        @Doc("Empty for the zone of all places that no other names") @Limit(max = 300)
        List<Area> areas,

        @Doc("False for a place that the shop does not deliver to") @WhenAbsent("true")
        boolean delivers,

        @Doc("With none, delivery is free. Otherwise an order in a currency that is not listed cannot be delivered")
        @Limit(max = 20)
        @WhenAbsent("[]")
        List<Fee> fees,

        @Doc("With up to four decimals") @Limit(max = 100) @WhenAbsent("0")
        double taxPercent,

        @Doc("Whether prices and fees already hold the tax; if not, it is added") @WhenAbsent("true")
        boolean taxIncluded,

        @Doc("Whether the fee is taxed like the goods") @WhenAbsent("true")
        boolean taxOnDelivery) {}
