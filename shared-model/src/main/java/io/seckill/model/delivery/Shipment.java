package io.seckill.model.delivery;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record Shipment(
        String orderId,

        @Doc("Left out for a parcel that has none; an order that has one already keeps it")
        @Limit(min = 1, max = Shipment.MAX_NUMBER_LENGTH)
        @Nullable
        String trackingNumber) {

    public static final int MAX_NUMBER_LENGTH = 100;
}
