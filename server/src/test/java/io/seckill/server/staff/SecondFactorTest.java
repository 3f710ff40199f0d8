package io.seckill.server.staff;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.StaffSignIn;
import io.seckill.model.staff.AuthenticatorKey;
import io.seckill.model.staff.BothFactors;
import io.seckill.model.staff.Enrolled;
import io.seckill.model.staff.Enrolment;
import io.seckill.model.staff.NewApiKey;
import io.seckill.model.staff.RecoveryCodes;
import io.seckill.model.staff.SecondFactorRule;
import io.seckill.model.staff.SecondFactorStatus;
import io.seckill.model.staff.StaffMember;
import io.seckill.server.auth.Argon2;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecondFactorTest {
    private static final String PASSWORD = "a staff password";
    private static final String HASH = Argon2.hash(PASSWORD);
    private static final String OWN = SecondFactorRoutes.OWN;
    private static final String RULE = "/api/admin/sign-in/second-factor";

    private final TestNode node = TestNode.shared();
    private final StaffMember member = new Members(node.database()).create("member-" + Ids.next(), HASH, Role.OWNER);
    private TestAuthenticator app;

    private Answer signIn(String code) {
        return node.anonymous().post("/api/admin/sessions", new StaffSignIn(member.username(), PASSWORD, code));
    }

    private Api session(String code) {
        return new Api(node, signIn(code).expect(200).text("accessToken"));
    }

    private Enrolled enrol(Api session) {
        AuthenticatorKey key = session.get(OWN + "/new-key").expect(200).as(AuthenticatorKey.class);
        assertThat(key.uri())
                .startsWith("otpauth://totp/Seckill:" + member.username())
                .contains("secret=" + key.secret());
        app = new TestAuthenticator(key.secret());
        return session.post(OWN, new Enrolment(PASSWORD, key.secret(), app.code(0)))
                .expect(200)
                .as(Enrolled.class);
    }

    @Test
    void theCodesAreThoseOfRfc6238AndMayBeOneStepOff() {
        String key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
        Instant time = Instant.ofEpochSecond(1_111_111_109);

        for (int seconds : new int[] {-30, 0, 30}) {
            assertThat(Totp.step(key, "081804", time.plusSeconds(seconds))).hasValue(37_037_036);
        }
        assertThat(Totp.step(key, "081804", time.plusSeconds(60))).isEmpty();
        assertThat(Totp.step(key, "081804", time.minusSeconds(60))).isEmpty();
    }

    @Test
    void afterEnrollingThePasswordIsNotEnoughAndNoCodeWorksTwice() {
        Api before = session(null);
        String key = before.get(OWN + "/new-key").text("secret");
        before.post(OWN, new Enrolment(PASSWORD, key, "12345")).expectBadField("oneTimePassword");
        before.post(OWN, new Enrolment("a stolen session", key, new TestAuthenticator(key).code(0)))
                .expect(ErrorCode.BAD_CREDENTIALS);

        Enrolled enrolled = enrol(before);

        before.get("/api/admin/me").expect(ErrorCode.UNAUTHENTICATED);
        signIn(null).expect(ErrorCode.SECOND_FACTOR_REQUIRED);
        signIn(app.code(-1)).expect(ErrorCode.VERIFICATION_FAILED);
        StaffSignIn next = new StaffSignIn(member.username(), PASSWORD, app.code(1));
        var together = Stream.generate(() -> node.anonymous().sendAsync("POST", "/api/admin/sessions", next))
                .limit(3)
                .toList();
        assertThat(together.stream().map(answer -> answer.join().status())).containsExactlyInAnyOrder(200, 400, 400);

        String recovery = enrolled.recovery().codes().getFirst();
        assertThat(session(" " + recovery.toUpperCase(Locale.ROOT)).get(OWN).as(SecondFactorStatus.class))
                .isEqualTo(new SecondFactorStatus(true, 9, false));
        signIn(recovery).expect(ErrorCode.VERIFICATION_FAILED);
        String stored = node.database()
                .list(
                        "SELECT CONCAT(totp_key, recovery_codes) FROM staff WHERE username = ?",
                        row -> row.getString(1),
                        member.username())
                .getFirst();
        assertThat(stored
                        + node.admin()
                                .get("/api/admin/change-log?about=" + member.id())
                                .text())
                .doesNotContain(
                        app.base32(), enrolled.recovery().codes().getLast().replace("-", ""));
    }

    @Test
    void replacingTheRecoveryCodesAndRemovingItTakeBothFactors() {
        Enrolled enrolled = enrol(session(null));
        Api session = new Api(node, enrolled.session().accessToken());
        List<String> old = enrolled.recovery().codes();

        session.send("DELETE", "/api/admin/staff/" + member.id() + "/second-factor", null)
                .expect(ErrorCode.WRONG_STATE);
        List<String> fresh = session.post(OWN + "/recovery-codes", new BothFactors(PASSWORD, old.getFirst()))
                .expect(200)
                .as(RecoveryCodes.class)
                .codes();
        session.post(OWN + "/removal", new BothFactors(PASSWORD, old.getLast())).expect(ErrorCode.VERIFICATION_FAILED);
        session.post(OWN + "/removal", new BothFactors(PASSWORD, fresh.getLast()))
                .expect(204);

        signIn(null).expect(200);
    }

    @Test
    void guessingStopsAndTheCommandLineLetsAnOwnerBackIn() {
        enrol(session(null));
        for (int i = 0; i < 10; i++) {
            signIn("guess").expect(ErrorCode.VERIFICATION_FAILED);
        }
        signIn(app.code(1)).expect(ErrorCode.RATE_LIMITED);

        AdminPassword.reset(node.parts().settings(), member.username(), PASSWORD, true);

        signIn(null).expect(200);
    }

    @Test
    void whereItIsRequiredAMemberWithoutOneCanOnlySetOneUp() {
        Api session = session(null);
        session.send("PUT", RULE, new SecondFactorRule(true)).expect(ErrorCode.WRONG_STATE);
        node.admin().send("PUT", RULE, new SecondFactorRule(true)).expect(204);
        try {
            session.get("/api/admin/products").expect(ErrorCode.SECOND_FACTOR_MISSING);
            session.post("/api/admin/api-keys", new NewApiKey("a way round", Role.OWNER))
                    .expect(ErrorCode.SECOND_FACTOR_MISSING);
            session.send("PUT", RULE, new SecondFactorRule(false)).expect(ErrorCode.SECOND_FACTOR_MISSING);

            Api enrolled = new Api(node, enrol(session).session().accessToken());
            enrolled.get("/api/admin/products").expect(200);

            node.admin()
                    .send("DELETE", "/api/admin/staff/" + member.id() + "/second-factor", null)
                    .expect(204);
            enrolled.get("/api/admin/me").expect(ErrorCode.UNAUTHENTICATED);
            session(null).get("/api/admin/products").expect(ErrorCode.SECOND_FACTOR_MISSING);
        } finally {
            node.admin().send("PUT", RULE, new SecondFactorRule(false)).expect(204);
        }
    }
}
