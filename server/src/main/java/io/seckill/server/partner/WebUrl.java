package io.seckill.server.partner;

import io.seckill.server.platform.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Reads the URL of a page or an endpoint. */
public final class WebUrl {
    public static final String FORM = "an http or https URL with a host, and with no user name or #fragment";

    private WebUrl() {}

    public static Optional<URI> parse(String text) {
        try {
            URI url = new URI(new URI(text.strip()).toASCIIString());
            boolean sound = ("http".equalsIgnoreCase(url.getScheme()) || isSecure(url))
                    && url.getHost() != null
                    && url.getPort() != 0
                    && url.getPort() <= 65_535
                    && url.getRawUserInfo() == null
                    && url.getRawFragment() == null;
            return sound ? Optional.of(url) : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** The {@code url} field of a request. */
    public static URI field(String text) {
        return parse(text).orElseThrow(() -> Refusal.badField("url", "must be " + FORM));
    }

    public static boolean isSecure(URI url) {
        return "https".equalsIgnoreCase(url.getScheme());
    }
}
