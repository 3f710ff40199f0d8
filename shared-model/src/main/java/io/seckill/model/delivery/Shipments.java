package io.seckill.model.delivery;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;

public record Shipments(
        @Doc("Marked all or none") @Limit(min = 1, max = Shipments.MAX_ITEMS)
        List<Shipment> items) {
    public static final int MAX_ITEMS = 1000;
}
