package io.seckill.server.auth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A shopper's session in a browser, where no script can read it and no other site can use it. */
public final class Cookies {
    static final String SESSIONS_PATH = "/api/sessions";

    static final Refusal ACCOUNT_CHANGED = new Refusal(ErrorCode.ACCOUNT_CHANGED);

    private static final CharSequence SHOWN_ACCOUNT = HttpHeaders.createOptimized("seckill-account");
    private static final CharSequence FETCH_SITE = HttpHeaders.createOptimized("sec-fetch-site");
    private static final String ACCESS = "seckill_access";
    private static final String REFRESH = "seckill_refresh";
    private static final String API_PATH = "/api";
    private static final Refusal CROSS_SITE = new Refusal(ErrorCode.CROSS_SITE);

    private Cookies() {}

    static @Nullable String accessToken(Call call) {
        return read(call, ACCESS);
    }

    /** A browser's tabs share their cookies, so a page names the account that it shows, and acts as no other. */
    static boolean meantForAnother(Call call, long shopperId) {
        String shown = call.request().getHeader(SHOWN_ACCOUNT);
        return shown != null && Ids.SHOPPER.parse(shown) != shopperId;
    }

    /**
     * A page on another site can send a bearer token or a JSON content type only where CORS has allowed it. Such a
     * request neither reads nor sets a cookie; any other from another site is refused.
     */
    public static @Nullable Refusal refuseCrossSite(Call call) {
        HttpServerRequest request = call.request();
        if (call.route().method().equals(HttpMethod.GET)
                || Tokens.hasBearer(call)
                || !call.route().path().startsWith(API_PATH)
                || !crossSite(request)) {
            return null;
        }
        boolean json = requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_TYPE), "")
                .startsWith(Route.JSON);
        return json && request.getCookie(ACCESS) == null && request.getCookie(REFRESH) == null ? null : CROSS_SITE;
    }

    private static boolean crossSite(HttpServerRequest request) {
        String site = request.getHeader(FETCH_SITE);
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        // Browsers leave that header out over plain HTTP. A client that sends neither is not a browser.
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null) {
            return false;
        }
        String host = origin.replaceFirst("^https?://", "");
        return !host.equalsIgnoreCase(request.getHeader(HttpHeaders.HOST))
                && !host.equalsIgnoreCase(request.getHeader("X-Forwarded-Host"));
    }

    static Session keep(Call call, Session session) {
        if (!crossSite(call.request())) {
            keepOnReturn(call, session);
        }
        return session;
    }

    /** For a browser that another site has sent back, and that has shown that it set out from here. */
    static void keepOnReturn(Call call, Session session) {
        write(
                call,
                ACCESS,
                session.accessToken(),
                API_PATH,
                Duration.ofSeconds(session.expiresIn()),
                CookieSameSite.STRICT);
        write(
                call,
                REFRESH,
                requireNonNull(session.refreshToken()),
                SESSIONS_PATH,
                Revocations.SESSION_LIFETIME,
                CookieSameSite.STRICT);
    }

    static void clear(Call call) {
        set(call, ACCESS, "", API_PATH, Duration.ZERO);
        set(call, REFRESH, "", SESSIONS_PATH, Duration.ZERO);
    }

    static @Nullable String refreshToken(Call call) {
        return read(call, REFRESH);
    }

    static @Nullable String read(Call call, String name) {
        Cookie cookie = crossSite(call.request()) ? null : call.request().getCookie(name);
        return cookie == null ? null : cookie.getValue();
    }

    static void set(Call call, String name, String value, String path, Duration lifetime) {
        if (!crossSite(call.request())) {
            write(call, name, value, path, lifetime, CookieSameSite.STRICT);
        }
    }

    static void write(Call call, String name, String value, String path, Duration lifetime, CookieSameSite sameSite) {
        String cookie = name + "=" + value + "; Path=" + path + "; Max-Age=" + lifetime.toSeconds()
                + "; HttpOnly; SameSite=" + sameSite + (call.secure() ? "; Secure" : "");
        // Netty writes a plain string a byte at a time.
        call.request().response().headers().add(HttpHeaders.SET_COOKIE, HttpHeaders.createOptimized(cookie));
    }
}
