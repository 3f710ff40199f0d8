package io.seckill.model.client;

/** Webhooks and their deliveries. */
public final class WebhooksApi {
    private final Transport transport;

    WebhooksApi(Transport transport) {
        this.transport = transport;
    }
}
