package io.seckill.server.partner;

import static java.util.Objects.requireNonNullElseGet;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.StatedSetting;
import java.net.URI;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;

/** Where shoppers reach this shop: what it has stated, or else this node. */
public final class PublicUrl {
    private static final StatedSetting.Kind KIND = new StatedSetting.Kind(
            "publicUrl", "SECKILL_PUBLIC_URL", WebUrl.FORM + " or ?query", PublicUrl::read, true);
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[::1]");

    private final StatedSetting stated;
    private final boolean trial;
    private final boolean ownTls;
    private final String ownHost;
    private final IntSupplier ownPort;

    public PublicUrl(Settings settings, Revisions revisions, IntSupplier ownPort) {
        this.ownPort = ownPort;
        stated = new StatedSetting(KIND, settings, revisions, Optional::empty);
        trial = settings.trial();
        ownTls = settings.optional("SECKILL_TLS_CERT").isPresent();
        String host = settings.host();
        ownHost = host.equals("0.0.0.0") || host.equals("::")
                ? "127.0.0.1"
                : host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }

    private static Optional<String> read(String text) {
        return WebUrl.parse(text)
                .filter(url -> url.getRawQuery() == null)
                .map(url -> url.toString().replaceFirst("/+$", ""));
    }

    public StatedSetting stated() {
        return stated;
    }

    /** Refuses a checkout on another machine, from which shoppers could not find their way back. */
    public URI requireWayBackFrom(URI checkout) {
        if (stated.get() == null
                && !trial
                && !LOOPBACK.matcher(checkout.getHost()).matches()) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "First state the shop's public URL, to which the checkout sends shoppers back: in the console's"
                            + " shop settings, or as " + KIND.variable());
        }
        return checkout;
    }

    /** With no slash at the end. */
    public String base() {
        return requireNonNullElseGet(stated.get(), this::ownNode);
    }

    /** How this node calls itself: directly, unless it serves a certificate, which is for the public name. */
    public String fromWithin() {
        return ownTls ? base() : ownNode();
    }

    private String ownNode() {
        return (ownTls ? "https://" : "http://") + ownHost + ":" + ownPort.getAsInt();
    }
}
