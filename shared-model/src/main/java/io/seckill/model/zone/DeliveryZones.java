package io.seckill.model.zone;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;

public record DeliveryZones(
        @Doc("With none, the shop delivers everywhere and adds nothing to a price") @Limit(max = 100)
        List<DeliveryZone> items) {

    public static final DeliveryZones NONE = new DeliveryZones(List.of());
}
