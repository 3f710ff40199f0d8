package io.seckill.model.delivery;

import io.seckill.model.Limit;

public record Shipment(
        String orderId, @Limit(min = 1, max = 100) String trackingNumber) {}
