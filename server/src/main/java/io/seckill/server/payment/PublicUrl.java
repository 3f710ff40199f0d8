package io.seckill.server.payment;

import io.seckill.server.partner.WebUrl;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Where shoppers reach this installation: {@code SECKILL_PUBLIC_URL}, or else this node. */
public final class PublicUrl {
    private static final String SETTING = "SECKILL_PUBLIC_URL";

    private final @Nullable String configured;
    private final boolean ownTls;
    private final String ownHost;
    private final IntSupplier ownPort;

    public PublicUrl(Settings settings, IntSupplier ownPort) {
        this.ownPort = ownPort;
        configured = settings.optional(SETTING)
                .map(text -> WebUrl.parse(text)
                        .filter(url -> url.getRawQuery() == null)
                        .orElseThrow(() -> new SettingsException(SETTING, "expected " + WebUrl.FORM + " or ?query"))
                        .toString()
                        .replaceFirst("/+$", ""))
                .orElse(null);
        ownTls = settings.optional("SECKILL_TLS_CERT").isPresent();
        String host = settings.host();
        ownHost = host.equals("0.0.0.0") || host.equals("::")
                ? "127.0.0.1"
                : host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }

    /** With no slash at the end. */
    public String base() {
        return configured != null ? configured : ownNode();
    }

    /** How this node calls itself: directly, unless it serves a certificate, which is for the public name. */
    public String fromWithin() {
        return ownTls ? base() : ownNode();
    }

    private String ownNode() {
        return (ownTls ? "https://" : "http://") + ownHost + ":" + ownPort.getAsInt();
    }
}
