package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A browser's way to the identity provider and back. Its state, nonce and PKCE verifier all follow from one secret in a
 * cookie, so any node can finish it, and only for the browser that set out.
 */
record OidcTrip(String secret, String returnTo) {
    private static final String COOKIE = "seckill_oidc";
    private static final Duration LIFETIME = Duration.ofMinutes(30);

    /** A browser reads a second slash, or a backslash, as the start of another site's name. */
    private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]{0,1000}");

    static OidcTrip begin(Call call) {
        String returnTo = requireNonNullElse(call.query("returnTo"), "/");
        if (!LOCAL_PATH.matcher(returnTo).matches()) {
            throw Refusal.badField(
                    "returnTo", "must be a path of this shop, such as /orders.html, in at most 1,000 ASCII characters");
        }
        OidcTrip trip = new OidcTrip(Secrets.next(), returnTo);
        remember(call, trip.secret + "." + URLEncoder.encode(returnTo, UTF_8), LIFETIME);
        return trip;
    }

    /** The trip that this browser began last. */
    static Optional<OidcTrip> resume(Call call) {
        Cookie cookie = call.request().getCookie(COOKIE);
        String[] parts = (cookie == null ? "" : cookie.getValue()).split("\\.", 2);
        try {
            return parts.length < 2
                    ? Optional.empty()
                    : Optional.of(new OidcTrip(parts[0], URLDecoder.decode(parts[1], UTF_8)))
                            .filter(trip -> LOCAL_PATH.matcher(trip.returnTo).matches());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    static void forget(Call call) {
        remember(call, "", Duration.ZERO);
    }

    /** A strict cookie would not come back with a browser that another site sends. */
    private static void remember(Call call, String value, Duration lifetime) {
        Cookies.write(call, COOKIE, value, OidcRoutes.PATH, lifetime, CookieSameSite.LAX);
    }

    String state() {
        return Secrets.sha256("state " + secret);
    }

    String nonce() {
        return Secrets.sha256("nonce " + secret);
    }

    String verifier() {
        return Secrets.sha256("verifier " + secret);
    }

    String challenge() {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(Secrets.sha256(verifier())));
    }
}
