package io.seckill.model.client;

/** Live counters and health. */
public final class LiveApi {
    private final Transport transport;

    LiveApi(Transport transport) {
        this.transport = transport;
    }
}
