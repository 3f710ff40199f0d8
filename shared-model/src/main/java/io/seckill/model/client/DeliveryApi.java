package io.seckill.model.client;

/** Delivery zones, addresses and parcels. */
public final class DeliveryApi {
    private final Transport transport;

    DeliveryApi(Transport transport) {
        this.transport = transport;
    }
}
