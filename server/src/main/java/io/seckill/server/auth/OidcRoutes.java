package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a browser to the OpenID Connect provider, and signs it in when it comes back. */
final class OidcRoutes {
    static final String PATH = "/api/sessions/oidc";
    static final String RETURN_PATH = PATH + "/return";

    private static final Logger LOG = LoggerFactory.getLogger(OidcRoutes.class);
    private static final String SIGN_IN_PAGE = "/account.html";

    /** The library keeps five connections to a host, and would queue for them without limit. */
    private static final int EXCHANGES_AT_ONCE = 5;

    private static final int MAX_WAITING = 2000;

    private final OidcSettings settings;
    private final SingleSignOn accounts;
    private final Function<OidcSettings.Provider, OidcClient> newClient;
    private final Inbox starts;
    private final Inbox exchanges;
    private @Nullable OidcClient client;

    OidcRoutes(
            OidcSettings settings,
            SingleSignOn accounts,
            Desk desk,
            Function<OidcSettings.Provider, OidcClient> newClient) {
        this.settings = settings;
        this.accounts = accounts;
        this.newClient = newClient;
        starts = desk.inbox(1, MAX_WAITING);
        exchanges = desk.inbox(EXCHANGES_AT_ONCE, MAX_WAITING);
    }

    void addTo(Routes routes) {
        routes.add(navigation(PATH + "/start", "Go to the OpenID Connect provider to sign in")
                .query(
                        "returnTo",
                        String.class,
                        "The path to come back to. After a failure it gets ?signInError=cancelled or failed")
                .direct(this::start));
        routes.add(
                navigation(RETURN_PATH, "Where the provider sends the browser back, which gets its session as cookies")
                        .query("code", String.class, "From the provider")
                        .query("state", String.class, "From the provider")
                        .query("error", String.class, "From the provider")
                        .direct(this::finish));
    }

    private static Route navigation(String path, String summary) {
        return Route.get(path, summary)
                .access(Access.PUBLIC)
                .priority(Priority.ENTER)
                .limit(SessionRoutes.CROWDED_ADDRESS)
                .answersEmpty(302);
    }

    private void start(Call call) {
        OidcTrip trip = OidcTrip.begin(call);
        starts.submit(() -> client().signInUrl(trip, settings.redirectUri()))
                .onComplete(url -> redirect(call, url), failure -> fail(call, trip, failure));
    }

    private void finish(Call call) {
        OidcTrip trip = OidcTrip.resume(call).orElse(null);
        String code = call.query("code");
        if (trip == null || !trip.state().equals(call.query("state"))) {
            redirect(call, marked(trip == null ? SIGN_IN_PAGE : trip.returnTo(), "failed"));
            return;
        }
        OidcTrip.forget(call);
        if (code == null) {
            redirect(
                    call,
                    marked(trip.returnTo(), "access_denied".equals(call.query("error")) ? "cancelled" : "failed"));
            return;
        }
        exchanges
                .submit(() -> client().exchange(trip, code, settings.redirectUri()))
                .compose(accounts::enter)
                .onComplete(
                        session -> {
                            Cookies.keepOnReturn(call, session);
                            redirect(call, trip.returnTo());
                        },
                        failure -> fail(call, trip, failure));
    }

    /** Runs on the desk. */
    private OidcClient client() {
        OidcSettings.Provider provider = settings.provider()
                .orElseThrow(() -> new Refusal(ErrorCode.WRONG_STATE, "OpenID Connect is not set up"));
        if (client == null || !client.serves(provider)) {
            OidcClient old = client;
            client = newClient.apply(provider);
            if (old != null) {
                old.close();
            }
        }
        return client;
    }

    /** The shopper can do nothing about the cause, so it is told to the log. */
    private static void fail(Call call, OidcTrip trip, Throwable failure) {
        LOG.warn("A sign-in by OpenID Connect failed: {}", failure.getMessage());
        redirect(call, marked(trip.returnTo(), "failed"));
    }

    private static String marked(String path, String error) {
        String[] parts = path.split("#", 2);
        return parts[0] + (parts[0].contains("?") ? "&" : "?") + "signInError=" + error
                + (parts.length > 1 ? "#" + parts[1] : "");
    }

    private static void redirect(Call call, String location) {
        call.header(HttpHeaders.LOCATION, location)
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .empty(302);
    }
}
