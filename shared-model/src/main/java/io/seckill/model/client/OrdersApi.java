package io.seckill.model.client;

/** Orders, payments and the checkout. */
public final class OrdersApi {
    private final Transport transport;

    OrdersApi(Transport transport) {
        this.transport = transport;
    }
}
