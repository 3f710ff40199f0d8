package io.seckill.server.staff;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Renewal;
import io.seckill.model.Session;
import io.seckill.model.StaffSignIn;
import io.seckill.model.account.PasswordChange;
import io.seckill.model.staff.Me;
import io.seckill.server.auth.AuthVerticle;
import io.seckill.server.auth.Credentials;
import io.seckill.server.auth.PasswordChecks;
import io.seckill.server.auth.Passwords;
import io.seckill.server.auth.Sessions;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.token.SessionIds;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** Staff sign in, stay signed in, change their own password and sign out. Their tokens never travel in a cookie. */
public final class StaffSessionRoutes {
    private static final Refusal UNAUTHENTICATED = new Refusal(ErrorCode.UNAUTHENTICATED);

    private final Database database;
    private final Inbox inbox;
    private final Revisions revisions;
    private final Members members;
    private final Sessions sessions;
    private final Passwords passwords;
    private final PasswordChecks checks;
    private final SecondFactors factors;

    public StaffSessionRoutes(
            Database database, Inbox inbox, Revisions revisions, AuthVerticle auth, SecondFactors factors) {
        this.factors = factors;
        this.database = database;
        this.inbox = inbox;
        this.revisions = revisions;
        sessions = auth.staffSessions();
        passwords = auth.staffPasswords();
        checks = auth.staffChecks(inbox);
        members = new Members(database);
    }

    public void addTo(Routes routes) {
        routes.add(Route.post("/api/admin/sessions", "Sign in as a member of staff")
                .access(Access.PUBLIC)
                .limit(RateLimit.perAddress(2, 100))
                .body(StaffSignIn.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.BAD_CREDENTIALS, ErrorCode.SECOND_FACTOR_REQUIRED, ErrorCode.VERIFICATION_FAILED)
                .async(this::signIn));
        routes.add(Route.post("/api/admin/sessions/refresh", "Renew a staff session. Each refresh token works once")
                .access(Access.PUBLIC)
                .limit(RateLimit.perAddress(5, 100))
                .body(Renewal.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.UNAUTHENTICATED)
                .async(call -> sessions.renew(call.body(Renewal.class).refreshToken(), this::holder)));
        routes.add(Route.delete(ChangeLog.SIGN_OUT, "Sign out as a member of staff")
                .access(Access.VIEWER)
                .answersEmpty(204)
                .refuses(ErrorCode.WRONG_STATE)
                .async(call -> sessions.end(call.staff())));
        routes.add(Route.get("/api/admin/me", "Who is calling")
                .answers(200, Me.class)
                .direct(call -> call.json(
                        200,
                        new Me(
                                ApiKeys.idOf(call.staff()),
                                call.staff().name(),
                                call.staff().role(),
                                ApiKeys.isKey(call.staff())))));
        routes.add(Route.post("/api/admin/me/password", "Change one's own password")
                .access(Access.VIEWER)
                .body(PasswordChange.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.BAD_CREDENTIALS)
                .async(this::changePassword));
    }

    private Future<Session> signIn(Call call) {
        StaffSignIn request = call.body(StaffSignIn.class);
        String username = Members.canonical(request.username());
        return checks.check(
                        call,
                        "staff " + username,
                        request.password(),
                        () -> members.named(username).map(Members.Account::credentials))
                .compose(member -> checkSecondFactor(member.accountId(), request.oneTimePassword())
                        .compose(_ -> start(member.accountId(), member.generation())));
    }

    private Future<Boolean> checkSecondFactor(long id, @Nullable String code) {
        return inbox.submit(() -> factors.status(id)).compose(status -> {
            if (!status.enrolled()) {
                return Future.succeededFuture(true);
            } else if (code == null) {
                return Future.failedFuture(SecondFactors.REQUIRED);
            }
            return checks.trySecondFactor(id, () -> {
                factors.spend(id, code);
                return true;
            });
        });
    }

    private Future<Session> changePassword(Call call) {
        PasswordChange change = call.body(PasswordChange.class);
        return checkOwnPassword(call, change.currentPassword())
                .compose(old -> passwords
                        .hash(change.newPassword())
                        .compose(hash -> inbox.submit(() -> old.replacePassword(database, revisions, "staff", hash))))
                .compose(member -> start(member.accountId(), member.generation()));
    }

    Future<Credentials> checkOwnPassword(Call call, String password) {
        long id = call.staff().id();
        return checks.check(
                call, Ids.STAFF.format(id), password, () -> members.withId(id).map(Members.Account::credentials));
    }

    PasswordChecks checks() {
        return checks;
    }

    Future<Session> start(long id, int generation) {
        return holder(id, SessionIds.next(generation)).compose(sessions::start);
    }

    private Future<Caller.Staff> holder(long id, long sessionId) {
        return inbox.submit(() -> members.withId(id)
                .filter(account -> account.credentials().generation() == SessionIds.generation(sessionId))
                .orElseThrow(() -> UNAUTHENTICATED)
                .caller(sessionId));
    }
}
