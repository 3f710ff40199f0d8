package io.seckill.server.payment.wechat;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.WeChatKeys;
import io.seckill.server.payment.provider.Connector;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Wire;
import java.time.InstantSource;
import java.util.Optional;

/** A base URL replaces WeChat Pay's host, and those of WeChat's sign-in. */
public record WeChatConnector(Wire wire, Optional<String> baseUrl, InstantSource clock)
        implements Connector<WeChatKeys> {
    private static final int CALLS_PER_SECOND = 50;

    @Override
    public ProviderName name() {
        return ProviderName.WECHAT;
    }

    @Override
    public Class<WeChatKeys> keysType() {
        return WeChatKeys.class;
    }

    @Override
    public String identify(WeChatKeys keys) {
        WeChatMerchant merchant = WeChatMerchant.of(keys);
        return merchant.id() + "/" + merchant.appId();
    }

    @Override
    public Provider connect(WeChatKeys keys, String account) {
        WeChatMerchant merchant = WeChatMerchant.of(keys);
        return new WeChatProvider(
                new WeChatApi(wire, baseUrl.orElse("https://api.mch.weixin.qq.com"), merchant, clock),
                merchant,
                Optional.ofNullable(keys.appSecret())
                        .map(secret -> new WeChatSignIn(wire, baseUrl, merchant.appId(), secret.strip())),
                requireNonNullElse(keys.h5(), false),
                account,
                requireNonNullElse(keys.callsPerSecond(), CALLS_PER_SECOND),
                clock);
    }
}
