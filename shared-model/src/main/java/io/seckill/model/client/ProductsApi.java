package io.seckill.model.client;

/** Products. */
public final class ProductsApi {
    private final Transport transport;

    ProductsApi(Transport transport) {
        this.transport = transport;
    }
}
