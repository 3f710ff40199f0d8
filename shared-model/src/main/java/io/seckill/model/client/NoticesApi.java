package io.seckill.model.client;

/** Mail and SMS, and what was sent. */
public final class NoticesApi {
    private final Transport transport;

    NoticesApi(Transport transport) {
        this.transport = transport;
    }
}
