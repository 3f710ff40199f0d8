package io.seckill.model.client;

/** Shoppers, as staff see them. */
public final class CustomersApi {
    private final Transport transport;

    CustomersApi(Transport transport) {
        this.transport = transport;
    }
}
