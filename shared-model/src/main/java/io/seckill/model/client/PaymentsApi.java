package io.seckill.model.client;

/** Payment providers, payments and refunds. */
public final class PaymentsApi {
    private final Transport transport;

    PaymentsApi(Transport transport) {
        this.transport = transport;
    }
}
