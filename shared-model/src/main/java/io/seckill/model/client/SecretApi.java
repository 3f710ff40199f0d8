package io.seckill.model.client;

import io.seckill.model.webhook.SecretChange;
import io.seckill.model.webhook.SigningSecret;

/** The signing secret of the checkout or of one webhook. For owners. */
public final class SecretApi {
    private final Transport transport;
    private final String path;

    SecretApi(Transport transport, String holder) {
        this.transport = transport;
        path = holder + "/secret";
    }

    public SigningSecret get() {
        return transport.get(path, SigningSecret.class);
    }

    public SigningSecret replace(SecretChange change) {
        return transport.send("POST", path, change, SigningSecret.class);
    }

    /** Ends the secrets that it replaced, at once. */
    public SigningSecret endOld() {
        return transport.send("DELETE", path + "/old", null, SigningSecret.class);
    }
}
