package io.seckill.model.client;

import io.seckill.model.Json;
import io.seckill.model.provider.AlipayKeys;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.ProviderSettings;
import io.seckill.model.provider.StripeKeys;
import io.seckill.model.provider.WeChatKeys;
import java.util.List;

/** The built-in payment providers' keys. Only owners may use it. */
public final class ProvidersApi {
    private static final String PATH = "/payment-providers";

    private final Transport transport;

    ProvidersApi(Transport transport) {
        this.transport = transport;
    }

    /** Every provider, set up or not. */
    public List<ProviderSettings> list() {
        return transport.page(PATH, ProviderSettings.class).items();
    }

    public ProviderSettings set(StripeKeys keys) {
        return transport.send("PUT", path(ProviderName.STRIPE), keys, ProviderSettings.class);
    }

    public ProviderSettings set(AlipayKeys keys) {
        return transport.send("PUT", path(ProviderName.ALIPAY), keys, ProviderSettings.class);
    }

    public ProviderSettings set(WeChatKeys keys) {
        return transport.send("PUT", path(ProviderName.WECHAT), keys, ProviderSettings.class);
    }

    public ConnectionTest test(ProviderName name) {
        return transport.send("POST", path(name) + "/test", null, ConnectionTest.class);
    }

    public void remove(ProviderName name) {
        transport.send("DELETE", path(name), null);
    }

    private static String path(ProviderName name) {
        return PATH + "/" + Json.name(name);
    }
}
