package io.seckill.server.auth;

import static io.seckill.server.auth.TestShopper.PASSWORD;
import static io.seckill.server.auth.TestShopper.me;
import static io.seckill.server.auth.TestShopper.renew;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Renewal;
import io.seckill.model.Role;
import io.seckill.model.Session;
import io.seckill.model.account.PasswordChange;
import io.seckill.model.account.SignIn;
import io.seckill.model.account.SignUp;
import io.seckill.server.auth.Quotas.Bucket;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Caller;
import io.seckill.server.web.IpAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SessionTest {
    private static final TestNode NODE = TestNode.shared();
    private static TestNode other;

    @BeforeAll
    static void startSecondNode() {
        other = NODE.sibling(Map.of());
    }

    @AfterAll
    static void stopSecondNode() {
        other.close();
    }

    private static void assertEnded(Session session) {
        me(NODE, session).expect(ErrorCode.UNAUTHENTICATED);
        Eventually.holds(() -> me(other, session).expect(ErrorCode.UNAUTHENTICATED));
        renew(other, session).expect(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void signingOutEndsThatSessionOnEveryNodeAndNoOther() {
        TestShopper shopper = TestShopper.signUp(NODE);
        Session phone = shopper.signIn();
        Session laptop = shopper.signIn();
        me(other, phone).expect(200);

        new Api(NODE, phone.accessToken())
                .send("DELETE", "/api/sessions/current", null)
                .expect(204);

        assertEnded(phone);
        me(other, laptop).expect(200);
    }

    @Test
    void aRefreshTokenWorksOnceOnAnyNode() {
        Session first = TestShopper.signUp(NODE).signIn();

        Session second = renew(other, first).expect(200).as(Session.class);

        renew(NODE, first).expect(ErrorCode.UNAUTHENTICATED);
        me(NODE, renew(NODE, second).expect(200).as(Session.class)).expect(200);
        for (String junk : List.of("x", "..", "1.1.x", "zz.1.x", first.accessToken())) {
            renew(NODE, new Session("", junk, 0)).expect(ErrorCode.UNAUTHENTICATED);
        }
    }

    @Test
    void aSpentRefreshTokenThatComesBackLaterEndsTheSession() {
        Session first = TestShopper.signUp(NODE).signIn();
        Session second = renew(NODE, first).expect(200).as(Session.class);
        age(first, Duration.ofMinutes(1));

        renew(NODE, first).expect(ErrorCode.UNAUTHENTICATED);

        assertEnded(second);
    }

    private static void age(Session session, Duration time) {
        NODE.database()
                .update(
                        "UPDATE sessions SET renewed_at = renewed_at - ? WHERE account_id = ?",
                        time.toMillis(),
                        accountOf(session));
    }

    private static long accountOf(Session session) {
        return RefreshTokens.read(session.refreshToken()).orElseThrow().key().accountId();
    }

    private static Session start(Credentials account) {
        return NODE.parts().auth().sessions().start(account.newShopperSession()).await();
    }

    private static List<Long> afterSweep(Session session) {
        new SessionTable(NODE.database(), NODE.parts().clock(), false).sweep(accountOf(session));
        return NODE.database().ids("SELECT id FROM sessions WHERE account_id = ?", accountOf(session));
    }

    @Test
    void anAccountKeepsOnlySoManySessions() {
        Credentials account = new Credentials(Ids.next(), null, 0);
        List<Session> started = Stream.generate(() -> start(account))
                .peek(session -> age(session, Duration.ofSeconds(1)))
                .limit(SessionTable.MAX_PER_ACCOUNT + 3)
                .toList();

        assertThat(started.stream().map(session -> renew(NODE, session).status()))
                .startsWith(401, 401, 401)
                .filteredOn(status -> status == 200)
                .hasSize(SessionTable.MAX_PER_ACCOUNT);
        assertThat(afterSweep(started.getFirst()))
                .as("while the tokens that began them could be shown again")
                .hasSameSizeAs(started);
        age(started.getFirst(), Duration.ofDays(1));
        assertThat(afterSweep(started.getFirst())).hasSize(SessionTable.MAX_PER_ACCOUNT);
    }

    @Test
    void aSessionThatIsNotRenewedRunsOut() {
        Session session = start(new Credentials(Ids.next(), null, 0));
        age(session, Duration.ofDays(29));
        assertThat(afterSweep(session)).hasSize(1);
        Session renewed = renew(NODE, session).expect(200).as(Session.class);

        age(renewed, Duration.ofDays(31));

        renew(NODE, renewed).expect(ErrorCode.UNAUTHENTICATED);
        assertThat(afterSweep(session)).isEmpty();
    }

    @Test
    void ofRenewalsThatArriveTogetherOneSucceeds() {
        Renewal renewal =
                new Renewal(start(new Credentials(Ids.next(), null, 0)).refreshToken());

        var answers = IntStream.range(0, 12)
                .mapToObj(i ->
                        (i % 2 == 0 ? NODE : other).anonymous().sendAsync("POST", "/api/sessions/refresh", renewal))
                .toList();

        assertThat(answers.stream().map(answer -> answer.join().status()))
                .containsOnly(200, 401)
                .containsOnlyOnce(200);
    }

    @Test
    void staffsRefreshTokenIsNoShoppers() {
        Caller.Staff member = new Caller.Staff(Ids.next(), 1, "tester", Role.VIEWER);

        renew(NODE, NODE.parts().auth().staffSessions().start(member).await()).expect(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void changingThePasswordEndsEverySessionAndStartsOne() {
        TestShopper shopper = TestShopper.signUp(NODE);
        Session stolen = shopper.signIn();
        Session own = shopper.signIn();
        Api api = new Api(NODE, own.accessToken());
        api.post("/api/me/password", new PasswordChange("not the password", "a new password"))
                .expect(ErrorCode.BAD_CREDENTIALS);

        Session fresh = api.post("/api/me/password", new PasswordChange(PASSWORD, "a new password"))
                .expect(200)
                .as(Session.class);

        assertEnded(stolen);
        assertEnded(own);
        me(other, fresh).expect(200);
        shopper.signIn(other.anonymous(), PASSWORD).expect(ErrorCode.BAD_CREDENTIALS);
        shopper.signIn(other.anonymous(), "a new password").expect(200);
    }

    @Test
    void aSignInThatReadTheOldPasswordDoesNotOutliveTheChange() {
        Shoppers shoppers = NODE.parts().auth().shoppers();
        String phone = TestShopper.signUp(NODE).phone();
        Credentials readEarly = shoppers.withPhone(phone).orElseThrow();

        shoppers.provide(phone, "a new password");

        assertEnded(NODE.parts()
                .auth()
                .sessions()
                .start(readEarly.newShopperSession())
                .await());
    }

    @Test
    void erasingAShopperEndsTheirSessionsAndFreesTheNumber() {
        TestShopper shopper = TestShopper.signUp(NODE);
        Session session = shopper.signIn();

        Shoppers shoppers = NODE.parts().auth().shoppers();
        long id = shoppers.withPhone(shopper.phone()).orElseThrow().accountId();

        NODE.database().write(sql -> shoppers.erase(sql, id));
        NODE.parts().revisions().refresh();

        assertEnded(session);
        shopper.signIn(NODE.anonymous(), PASSWORD).expect(ErrorCode.BAD_CREDENTIALS);
        NODE.anonymous()
                .post("/api/shoppers", new SignUp(shopper.phone(), PASSWORD, null, null))
                .expect(201);
    }

    @Test
    void aNewSecretSignsNobodyOutAndRevivesNobody() {
        TestShopper shopper = TestShopper.signUp(NODE);
        Session before = shopper.signIn();
        Session ended = shopper.signIn();
        new Api(NODE, ended.accessToken())
                .send("DELETE", "/api/sessions/current", null)
                .expect(204);
        String old = NODE.environment().get("SECKILL_SECRET");

        try (TestNode rotated =
                NODE.sibling(Map.of("SECKILL_SECRET", Secrets.next(), "SECKILL_PREVIOUS_SECRET", old))) {
            me(rotated, before).expect(200);
            me(rotated, ended).expect(ErrorCode.UNAUTHENTICATED);
            Session after = renew(rotated, before).expect(200).as(Session.class);
            me(rotated, after).expect(200);

            // A node that knows only one of the secrets refuses the access token, and still renews the session.
            me(NODE, after).expect(ErrorCode.UNAUTHENTICATED);
            me(NODE, renew(NODE, after).expect(200).as(Session.class)).expect(200);
        }
    }

    @Test
    void guessesAreLimitedAcrossNodesAndLockOutOnlyTheGuesser() {
        TestShopper victim = TestShopper.signUp(NODE);
        Api guesser = NODE.anonymous();
        String device = TestShopper.cookies(victim.signIn(guesser, PASSWORD).expect(200));

        var guesses = IntStream.range(0, 16)
                .mapToObj(i -> guesser.on(i % 2 == 0 ? NODE : other)
                        .sendAsync("POST", "/api/sessions", SignIn.withPassword(victim.phone(), "guess " + i)))
                .toList();

        assertThat(guesses.stream().map(guess -> guess.join().status()))
                .containsOnly(401, 429)
                .filteredOn(status -> status == 401)
                .hasSize(10);
        assertThat(victim.signIn(guesser, PASSWORD)
                        .expect(ErrorCode.RATE_LIMITED)
                        .header("Retry-After"))
                .isNotNull();
        victim.signIn(other.anonymous(), PASSWORD).expect(200);
        victim.signIn(guesser.with("Cookie", device), PASSWORD).expect(200);
        TestShopper.signUp(NODE).signIn(guesser, PASSWORD).expect(200);
    }

    @Test
    void guessingFromManyPlacesLeavesEachFewTriesAndTheOwnerTheirs() {
        TestShopper victim = TestShopper.signUp(NODE);
        useUp(1000, PasswordChecks.guessesAt(victim.phone()));
        Api guesser = NODE.anonymous();

        assertThat(IntStream.range(0, 3)
                        .map(i -> victim.signIn(guesser, "a guess").status()))
                .containsExactly(401, 401, 429);
        victim.signIn(NODE.anonymous(), PASSWORD).expect(200);
    }

    @Test
    void rightPasswordsUseUpNoTries() {
        TestShopper shopper = TestShopper.signUp(NODE);
        Api home = NODE.anonymous();

        useUp(9, new Bucket("try " + network(home) + " " + shopper.phone(), 10, Duration.ofMinutes(1)));

        assertThat(IntStream.range(0, 2).map(_ -> shopper.signIn(home, PASSWORD).status()))
                .containsOnly(200);
        assertThat(IntStream.range(0, 2)
                        .map(_ -> shopper.signIn(home, "a guess").status()))
                .containsExactly(401, 429);
    }

    @Test
    void signUpsFromOneAddressAreLimitedAcrossNodesAfterSomeHundreds() {
        SignUp taken = new SignUp(TestShopper.signUp(NODE).phone(), PASSWORD, null, null);
        Api office = NODE.anonymous();

        useUp(496, new Bucket("sign-ups " + network(office), 500, Duration.ofSeconds(5)));

        assertThat(IntStream.range(0, 20)
                        .map(i -> office.on(i % 2 == 0 ? NODE : other)
                                .post("/api/shoppers", taken)
                                .status()))
                .startsWith(409, 409, 409, 409)
                .contains(429);
    }

    private static void useUp(int tokens, Bucket bucket) {
        Quotas.ofShoppers(NODE.redis(), Runnable::run).adjust(tokens, bucket).await();
    }

    private static String network(Api client) {
        return IpAddress.parse(client.address()).group().toString();
    }
}
