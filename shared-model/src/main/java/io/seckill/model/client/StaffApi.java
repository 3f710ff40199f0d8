package io.seckill.model.client;

/** Staff, API keys and the change log. */
public final class StaffApi {
    private final Transport transport;

    StaffApi(Transport transport) {
        this.transport = transport;
    }
}
