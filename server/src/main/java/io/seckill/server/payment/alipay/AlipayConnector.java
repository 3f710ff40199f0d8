package io.seckill.server.payment.alipay;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.provider.AlipayKeys;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Connector;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Wire;
import java.time.InstantSource;
import java.util.Optional;

/** A base URL replaces both of Alipay's gateways. */
public record AlipayConnector(Wire wire, Optional<String> baseUrl, InstantSource clock)
        implements Connector<AlipayKeys> {
    private static final int CALLS_PER_SECOND = 50;

    @Override
    public ProviderName name() {
        return ProviderName.ALIPAY;
    }

    @Override
    public Class<AlipayKeys> keysType() {
        return AlipayKeys.class;
    }

    /** The seller's id is left out, so that a mistyped one can be put right while payments are open. */
    @Override
    public String identify(AlipayKeys keys) {
        return AlipayCredentials.of(keys).appId();
    }

    @Override
    public Provider connect(AlipayKeys keys, String account) {
        String base = baseUrl.orElse(
                keys.mode() == ProviderMode.LIVE
                        ? "https://openapi.alipay.com"
                        : "https://openapi-sandbox.dl.alipaydev.com");
        return new AlipayProvider(
                new AlipayGateway(wire, base + "/gateway.do", AlipayCredentials.of(keys), clock),
                account,
                keys.mode(),
                requireNonNullElse(keys.callsPerSecond(), CALLS_PER_SECOND));
    }
}
