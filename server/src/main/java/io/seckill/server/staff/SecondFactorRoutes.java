package io.seckill.server.staff;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.staff.AuthenticatorKey;
import io.seckill.model.staff.BothFactors;
import io.seckill.model.staff.Enrolled;
import io.seckill.model.staff.Enrolment;
import io.seckill.model.staff.RecoveryCodes;
import io.seckill.model.staff.SecondFactorRule;
import io.seckill.model.staff.SecondFactorStatus;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.net.URI;
import java.util.function.BiFunction;

/** Staff set up and remove an authenticator, and owners require one. */
public final class SecondFactorRoutes {
    static final String OWN = "/api/admin/me/second-factor";

    private final Inbox inbox;
    private final Revisions revisions;
    private final Members members;
    private final SecondFactors factors;
    private final StaffSessionRoutes sessions;
    private final PublicUrl publicUrl;

    public SecondFactorRoutes(
            Database database,
            Inbox inbox,
            Revisions revisions,
            SecondFactors factors,
            StaffSessionRoutes sessions,
            PublicUrl publicUrl) {
        this.inbox = inbox;
        this.revisions = revisions;
        this.factors = factors;
        this.sessions = sessions;
        this.publicUrl = publicUrl;
        members = new Members(database);
    }

    public void addTo(Routes routes) {
        routes.add(Route.get(OWN, "Whether one has an authenticator, and must have")
                .answers(200, SecondFactorStatus.class)
                .blocking(call -> factors.status(call.staff().id())));
        routes.add(Route.get(OWN + "/new-key", "A new key to give to an authenticator")
                .answers(200, AuthenticatorKey.class)
                .direct(call -> call.json(
                        200,
                        Totp.newKey(call.staff().name() + "@"
                                + URI.create(publicUrl.base()).getHost()))));
        routes.add(own("", "Set up one's own authenticator", Enrolment.class)
                .answers(200, Enrolled.class)
                .async(this::enrol));
        routes.add(own("/recovery-codes", "Replace one's own recovery codes", BothFactors.class)
                .answers(200, RecoveryCodes.class)
                .async(call -> withBothFactors(call, factors::replaceRecoveryCodes)));
        routes.add(own("/removal", "Remove one's own authenticator", BothFactors.class)
                .answersEmpty(204)
                .async(call -> withBothFactors(call, (id, code) -> {
                    factors.removeOwn(id, code);
                    return true;
                })));
        routes.add(Route.delete(
                        "/api/admin/staff/{id}/second-factor",
                        "Remove another member's authenticator, which ends their sessions")
                .access(Access.OWNER)
                .refuses(ErrorCode.WRONG_STATE)
                .blockingEmpty(this::removeAnothers));
        routes.add(Route.put("/api/admin/sign-in/second-factor", "Set whether all staff must have an authenticator")
                .access(Access.OWNER)
                .body(SecondFactorRule.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blockingEmpty(call -> factors.setRule(call.staff(), call.body(SecondFactorRule.class))));
    }

    private static Route own(String path, String summary, Class<? extends Record> body) {
        return Route.post(OWN + path, summary)
                .access(Access.VIEWER)
                .body(body)
                .refuses(ErrorCode.BAD_CREDENTIALS, ErrorCode.VERIFICATION_FAILED, ErrorCode.WRONG_STATE);
    }

    private Future<Enrolled> enrol(Call call) {
        Enrolment request = call.body(Enrolment.class);
        return sessions.checkOwnPassword(call, request.password())
                .compose(member -> inbox.submit(
                                () -> factors.enrol(member, request.secret(), request.oneTimePassword()))
                        .compose(codes -> sessions.start(member.accountId(), member.generation() + 1)
                                .map(session -> new Enrolled(codes, session))));
    }

    private <T> Future<T> withBothFactors(Call call, BiFunction<Long, String, T> change) {
        BothFactors proof = call.body(BothFactors.class);
        long id = call.staff().id();
        return sessions.checkOwnPassword(call, proof.password())
                .compose(_ -> sessions.checks().trySecondFactor(id, () -> change.apply(id, proof.oneTimePassword())));
    }

    private void removeAnothers(Call call) {
        if (call.id(Ids.STAFF) == call.staff().id()) {
            throw new Refusal(ErrorCode.WRONG_STATE, "Removing your own authenticator takes your password and a code");
        }
        members.removeSecondFactor(call.id(Ids.STAFF));
        revisions.refresh();
    }
}
