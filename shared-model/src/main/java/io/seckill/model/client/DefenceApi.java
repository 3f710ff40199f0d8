package io.seckill.model.client;

/** Limits, bans and switches. */
public final class DefenceApi {
    private final Transport transport;

    DefenceApi(Transport transport) {
        this.transport = transport;
    }
}
