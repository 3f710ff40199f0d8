package io.seckill.model.delivery;

import io.seckill.model.Doc;

public record OrderDelivery(
        DeliveryDetails details,

        @Doc("Whether the shopper can change them: until the checkout has been told the address, or the order is paid")
        boolean changeable) {}
