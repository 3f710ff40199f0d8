package io.seckill.model.client;

/** How shoppers and staff sign in. */
public final class SignInApi {
    private final Transport transport;

    SignInApi(Transport transport) {
        this.transport = transport;
    }
}
