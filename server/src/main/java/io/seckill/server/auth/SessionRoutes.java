package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Renewal;
import io.seckill.model.Session;
import io.seckill.model.account.Language;
import io.seckill.model.account.LanguageChoice;
import io.seckill.model.account.PasswordChange;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignIn;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import java.util.Optional;

/** A shopper signs in, stays signed in, changes the password and signs out. */
public record SessionRoutes(
        Inbox inbox,
        Shoppers shoppers,
        Sessions sessions,
        Passwords passwords,
        PasswordChecks checks,
        Batcher<String, Optional<Credentials>> byPhone,
        CodeSignIn byCode) {
    /** Enough for a whole office at once. What guessing and hashing may cost is limited elsewhere. */
    public static final RateLimit CROWDED_ADDRESS = RateLimit.perAddress(50, 1000);

    /** A route that anyone may call on the way in. */
    static Route entrance(String path, String summary) {
        return Route.post(path, summary)
                .access(Access.PUBLIC)
                .priority(Priority.ENTER)
                .limit(CROWDED_ADDRESS);
    }

    /** The language that the caller's browser asks for. */
    static Language language(Call call) {
        return Language.of(call.request().getHeader(HttpHeaders.ACCEPT_LANGUAGE));
    }

    public void addTo(Routes routes) {
        routes.add(
                entrance("/api/sessions", "Sign in with a password, or with a code, which may also create the account")
                        .body(SignIn.class)
                        .answers(200, Session.class)
                        .refuses(
                                ErrorCode.BAD_CREDENTIALS,
                                ErrorCode.VERIFICATION_FAILED,
                                ErrorCode.SIGNUP_CLOSED,
                                ErrorCode.FORBIDDEN)
                        .async(this::signIn));
        // A winner whose token runs out needs this to see their order, so it is not shed with new entrants.
        routes.add(entrance("/api/sessions/refresh", "Renew a session. Each refresh token works once")
                .priority(Priority.ESSENTIAL)
                .body(Renewal.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.UNAUTHENTICATED, ErrorCode.ACCOUNT_CHANGED)
                .async(this::renew));
        routes.add(Route.delete("/api/sessions/current", "Sign out")
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(0.2, 20))
                .answersEmpty(204)
                .async(call -> sessions.end(call.shopper()).onSuccess(ended -> Cookies.clear(call))));
        routes.add(Route.get("/api/me", "The shopper who is signed in")
                .priority(Priority.ENTER)
                .answers(200, ShopperAccount.class)
                .blocking(call -> shoppers.show(call.shopper().id())));
        routes.add(Route.put("/api/me/language", "Choose the language of the shop's messages")
                .body(LanguageChoice.class)
                .answers(200, ShopperAccount.class)
                .blocking(call -> shoppers.setLanguage(
                        call.shopper().id(), call.body(LanguageChoice.class).language())));
        routes.add(Route.post("/api/me/password", "Change the password, which ends every session and starts a new one")
                .priority(Priority.ENTER)
                .limit(RateLimit.perShopper(0.01, 20))
                .body(PasswordChange.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.BAD_CREDENTIALS)
                .async(this::changePassword));
    }

    private Future<Session> signIn(Call call) {
        SignIn request = call.body(SignIn.class);
        boolean withCode = request.email() != null || request.codeId() != null || request.code() != null;
        if (withCode && request.password() != null) {
            throw Refusal.badField("password", "goes with phone alone, and not with email or a code");
        } else if (withCode) {
            return byCode.signIn(call, request);
        }
        String phone = Contact.named(shoppers.phones(), request.phone(), null).address();
        String password = Contact.required("password", request.password(), ", or else codeId and code");
        return checks.checkFound(call, phone, password, () -> byPhone.ask(phone))
                .compose(account -> {
                    checks.trustDevice(call, phone);
                    return sessions.startInBrowser(call, account);
                });
    }

    private Future<Session> renew(Call call) {
        String sent = call.body(Renewal.class).refreshToken();
        return sessions.renew(
                        sent != null ? sent : Cookies.refreshToken(call),
                        (shopperId, sessionId) -> sent == null && Cookies.meantForAnother(call, shopperId)
                                ? Future.failedFuture(Cookies.ACCOUNT_CHANGED)
                                : Future.succeededFuture(new Caller.Shopper(shopperId, sessionId, 0)))
                .map(session -> {
                    Cookies.keep(call, session);
                    // What came in an HttpOnly cookie is not handed to a script.
                    return sent != null ? session : new Session(session.accessToken(), null, session.expiresIn());
                });
    }

    private Future<Session> changePassword(Call call) {
        PasswordChange change = call.body(PasswordChange.class);
        long id = call.shopper().id();
        return checks.check(call, Ids.SHOPPER.format(id), change.currentPassword(), () -> shoppers.withId(id))
                .compose(account -> passwords
                        .hash(change.newPassword())
                        .compose(hash -> inbox.submit(() -> shoppers.replacePassword(account, hash))))
                .compose(account -> sessions.startInBrowser(call, account));
    }
}
