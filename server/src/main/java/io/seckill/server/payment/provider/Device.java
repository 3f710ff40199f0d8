package io.seckill.server.payment.provider;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Where the shopper is, as far as it decides how they can pay. */
public enum Device {
    DESKTOP,
    PHONE,
    /** WeChat's own browser, which opens no other wallet. */
    INSIDE_WECHAT;

    public static Device of(@Nullable String userAgent) {
        String agent = requireNonNullElse(userAgent, "");
        if (!agent.contains("Mobi") && !agent.contains("Android")) {
            return DESKTOP;
        }
        return agent.contains("MicroMessenger") ? INSIDE_WECHAT : PHONE;
    }
}
