package io.seckill.server.auth;

import static io.seckill.model.account.CodePurpose.PASSWORD_RESET;
import static io.seckill.model.account.CodePurpose.SIGN_IN;
import static io.seckill.model.account.CodePurpose.SIGN_UP;
import static io.seckill.server.auth.TestPost.ask;
import static io.seckill.server.auth.TestPost.newEmail;
import static io.seckill.server.auth.TestShopper.PASSWORD;
import static io.seckill.server.auth.TestShopper.newPhone;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Session;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.CodeRequest;
import io.seckill.model.account.CodeSettings;
import io.seckill.model.account.Language;
import io.seckill.model.account.LanguageChoice;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.model.signing.Signer;
import io.seckill.server.auth.Quotas.Bucket;
import io.seckill.server.auth.TestPost.Code;
import io.seckill.server.captcha.Altcha;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.token.Secrets;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CodesTest {
    private static final String SETTINGS = "/api/admin/sign-in/codes";

    private static TestPost post;
    private static TestNode node;

    @BeforeAll
    static void start() throws IOException {
        post = new TestPost();
        node = TestNode.shared().sibling(post.settings(Map.of("SECKILL_SIGNUP", "verified")));
    }

    @AfterEach
    void restoreSettings() {
        node.admin().send("PATCH", SETTINGS, CodeSettings.DEFAULTS).expect(200);
    }

    @AfterAll
    static void stop() {
        node.close();
        post.close();
    }

    private static Code code(String address, CodePurpose purpose) {
        return post.code(node.anonymous(), address, purpose);
    }

    private static Api signIn(String address) {
        return new Api(
                node,
                code(address, SIGN_IN).signIn(node.anonymous()).expect(200).text("accessToken"));
    }

    private static ShopperAccount account(Api shopper) {
        return shopper.get("/api/me").expect(200).as(ShopperAccount.class);
    }

    /** A browser in which this address has been proven. */
    private static Api knownBrowser(String address) {
        return node.anonymous()
                .with(
                        "Cookie",
                        TestShopper.cookies(
                                code(address, SIGN_IN).signIn(node.anonymous()).expect(200)));
    }

    private static Answer signUp(Code code) {
        return node.anonymous().post("/api/shoppers", code.json().put("password", PASSWORD));
    }

    private static Answer reset(Code code) {
        return node.anonymous().post("/api/password-resets", code.json().put("newPassword", "a new password"));
    }

    private static Answer prove(Api shopper, String address) {
        return shopper.post("/api/me/contacts", code(address, SIGN_IN).json());
    }

    @Test
    void aMailedCodeCreatesOneAccountHoweverTheAddressIsSpelledAndWorksOnce() {
        String email = newEmail();
        String id = ask(
                        node.anonymous().with("Accept-Language", "zh-CN,en;q=0.8"),
                        " " + email.toUpperCase(Locale.ROOT) + " ",
                        SIGN_IN)
                .expect(202)
                .text("codeId");
        assertThat(post.subject(email)).contains("验证码");
        Code code = new Code(email, id, post.subject(email).replaceAll("\\D", ""));

        new Code(newEmail(), id, code.digits()).signIn(node.anonymous()).expect(ErrorCode.VERIFICATION_FAILED);
        Api shopper = new Api(node, code.signIn(node.anonymous()).expect(200).text("accessToken"));
        code.signIn(node.anonymous()).expect(ErrorCode.VERIFICATION_FAILED);

        ShopperAccount account = account(shopper);
        assertThat(account).isEqualTo(new ShopperAccount(account.id(), null, false, false, email, Language.ZH));
        assertThat(account(signIn(email))).isEqualTo(account);
        assertThat(shopper.send("PUT", "/api/me/language", new LanguageChoice(Language.EN))
                        .text("language"))
                .isEqualTo("en");
    }

    @Test
    void aCrowdThatArrivesTogetherGetsOneAccountForEachAddressAndOneUseOfEachCode() {
        List<Code> codes = Stream.of(newEmail(), newEmail(), newPhone(), newPhone())
                .flatMap(address -> Stream.of(code(address, SIGN_IN), code(address, SIGN_IN)))
                .toList();

        var answers = codes.stream()
                .flatMap(code -> Stream.of(code, code))
                .map(code -> node.anonymous().sendAsync("POST", "/api/sessions", code.json()))
                .toList();

        List<Answer> admitted = answers.stream()
                .map(CompletableFuture::join)
                .filter(answer -> answer.status() == 200)
                .toList();
        assertThat(admitted).hasSize(8);
        assertThat(admitted.stream()
                        .map(answer -> account(new Api(node, answer.text("accessToken"))))
                        .distinct())
                .hasSize(4);
    }

    @Test
    void aCodeHasFiveTriesAndTenMinutesWhichNoOtherShares() {
        String phone = newPhone();
        Code own = code(phone, SIGN_IN);
        Code guessed = code(phone, SIGN_IN);
        for (int i = 0; i < 5; i++) {
            new Code(phone, guessed.id(), "wrong").signIn(node.anonymous()).expect(ErrorCode.VERIFICATION_FAILED);
        }
        new Code(phone, own.id(), "wrong").signIn(node.anonymous()).expect(ErrorCode.VERIFICATION_FAILED);

        guessed.signIn(node.anonymous()).expect(ErrorCode.VERIFICATION_FAILED);
        String key = node.redis().key("{codes}:" + Secrets.sha256(own.id()).substring(0, 32));
        assertThat(node.redis().call(Command.TTL, key).await().toInteger()).isBetween(1, 600);
        own.signIn(node.anonymous()).expect(200);
    }

    @Test
    void badRequestsNameTheirField() {
        Api api = node.anonymous();
        ask(api, "two@example.com, three@example.com", SIGN_IN).expectBadField("email");
        ask(api, newEmail(), PASSWORD_RESET).expectBadField("purpose");
        api.post(CodeRoutes.PATH, JsonObject.of("purpose", "sign_in")).expectBadField("phone");
        api.post(CodeRoutes.PATH, new CodeRequest(newPhone(), newEmail(), SIGN_IN, null, null))
                .expectBadField("email");
        api.post("/api/sessions", TestPost.naming(newEmail()).put("code", "123456"))
                .expectBadField("codeId");
        api.post("/api/sessions", TestPost.naming(newEmail()).put("password", PASSWORD))
                .expectBadField("password");
        api.post("/api/sessions", TestPost.naming(newPhone())).expectBadField("password");
        ask(TestNode.shared().anonymous(), newEmail(), SIGN_IN).expect(ErrorCode.WRONG_STATE);
        ask(TestNode.shared().anonymous(), newPhone(), PASSWORD_RESET).expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void verifiedSignUpNeedsTheCodeForThatPurposeAndItsPasswordOutlivesLaterCodes() {
        String phone = newPhone();
        assertThat(node.anonymous().get("/api/sign-in-options").as(SignInOptions.class))
                .isEqualTo(new SignInOptions(SignUpMode.VERIFIED, true, "CN", false, null, true, List.of("CN"), null));
        signUp(new Code(phone, null, null)).expectBadField("codeId");
        Code code = code(phone, SIGN_UP);

        reset(code).expect(ErrorCode.VERIFICATION_FAILED);
        code.signIn(node.anonymous()).expect(ErrorCode.VERIFICATION_FAILED);
        ShopperAccount account = signUp(code).expect(201).as(ShopperAccount.class);

        assertThat(account(signIn(phone))).isEqualTo(account);
        new TestShopper(node, phone).signIn();
    }

    @Test
    void theFirstProofOfANumberShutsOutWhoeverSignedUpWithIt() {
        TestShopper squatter = TestShopper.signUp(TestNode.shared());
        Session session = squatter.signIn();
        String backDoor = newEmail();
        String id = prove(new Api(node, session.accessToken()), backDoor)
                .expect(200)
                .text("id");

        Api owner = signIn(squatter.phone());

        assertThat(account(owner)).isEqualTo(new ShopperAccount(id, squatter.phone(), false, true, null, Language.EN));
        TestShopper.me(node, session).expect(ErrorCode.UNAUTHENTICATED);
        TestShopper.renew(node, session).expect(ErrorCode.UNAUTHENTICATED);
        squatter.signIn(node.anonymous(), PASSWORD).expect(ErrorCode.BAD_CREDENTIALS);
        assertThat(account(signIn(backDoor)).id()).isNotEqualTo(id);
        signIn(squatter.phone());
        account(owner);
    }

    @Test
    void aProofMadeWhileSignedInKeepsThePasswordAndTheSessions() {
        for (String route : List.of("/api/me/contacts", "/api/sessions")) {
            TestShopper shopper = TestShopper.signUp(TestNode.shared());
            Api session = new Api(node, shopper.signIn().accessToken());

            session.post(route, code(shopper.phone(), SIGN_IN).json()).expect(200);

            assertThat(account(signIn(shopper.phone())))
                    .isEqualTo(account(session))
                    .matches(account -> account.hasPassword() && account.phoneProven());
        }
    }

    @Test
    void aSecondAddressOpensTheSameAccountUnlessItIsAnothers() {
        String taken = newEmail();
        signIn(taken);
        String phone = newPhone();
        Api shopper = signIn(newEmail());

        prove(shopper, taken).expect(ErrorCode.ALREADY_EXISTS);
        ShopperAccount account = prove(shopper, phone).expect(200).as(ShopperAccount.class);

        assertThat(account(signIn(phone))).isEqualTo(account);
    }

    @Test
    void aResetIsAProofTooAndDoesNotTellWhoHasAnAccount() {
        TestShopper shopper = TestShopper.signUp(TestNode.shared());
        Api old = new Api(node, shopper.signIn().accessToken());
        prove(old, newEmail()).expect(200);
        String stranger = newPhone();
        ask(node.anonymous(), stranger, PASSWORD_RESET).expect(202);

        Api fresh = new Api(
                node, reset(code(shopper.phone(), PASSWORD_RESET)).expect(200).text("accessToken"));

        old.get("/api/me").expect(ErrorCode.UNAUTHENTICATED);
        assertThat(account(fresh)).matches(account -> account.phoneProven() && account.email() == null);
        shopper.signIn(node.anonymous(), "a new password").expect(200);
        assertThat(post.lastSms).doesNotContainKey(stranger);
    }

    @Test
    void strangersCannotUseUpTheCodesOfAKnownBrowser() {
        String phone = newPhone();
        Api browser = knownBrowser(phone);
        Api pest = knownBrowser(newPhone());

        assertThat(IntStream.range(0, 5).map(_ -> ask(pest, phone, SIGN_IN).status()))
                .containsExactly(202, 202, 202, 429, 429);
        assertThat(IntStream.range(0, 7)
                        .map(_ -> ask(node.anonymous(), phone, SIGN_IN).status()))
                .containsExactly(202, 202, 202, 202, 202, 202, 429);

        assertThat(IntStream.range(0, 6).map(_ -> ask(browser, phone, SIGN_IN).status()))
                .containsExactly(202, 202, 202, 202, 202, 429);
    }

    @Test
    void nearTheShopsLimitACodeCostsWorkAndTheLastAreForKnownBrowsers() {
        String email = newEmail();
        Api browser = knownBrowser(email);
        Bucket full = new Bucket("codes by EMAIL", 10, Duration.ofMinutes(6));
        Quotas quotas = Quotas.ofShoppers(node.redis(), Runnable::run);
        node.admin()
                .send("PATCH", SETTINGS, JsonObject.of("mailCodesPerHour", 10))
                .expect(200);
        quotas.adjust(-10, full).await();
        try {
            assertThat(IntStream.range(0, 8).map(_ -> askWith(null).status()))
                    .containsExactly(202, 202, 202, 202, 202, 202, 202, 403);
            ProofOfWork challenge =
                    node.anonymous().get(CodeRoutes.WORK_PATH).expect(200).as(ProofOfWork.class);
            askWith(payload(challenge, -1)).expect(ErrorCode.WORK_REQUIRED);
            askWith(work(-5)).expect(ErrorCode.WORK_REQUIRED);
            String work = solve(challenge);
            askWith(work).expect(202);
            askWith(work).expect(ErrorCode.WORK_REQUIRED);
            askWith(work(60)).expect(202);
            assertThat(askWith(work(60)).expect(ErrorCode.RATE_LIMITED).header("Retry-After"))
                    .isNotNull();

            ask(browser, email, SIGN_IN).expect(202);
            assertThat(ask(browser, email, SIGN_IN).status()).isNotEqualTo(202);
            ask(node.anonymous(), newPhone(), SIGN_IN).expect(202);
        } finally {
            quotas.adjust(-10, full).await();
        }
    }

    private static Answer askWith(String work) {
        return node.anonymous().post(CodeRoutes.PATH, new CodeRequest(null, newEmail(), SIGN_IN, null, work));
    }

    /** ALTCHA's payload, for a challenge of the node's own that takes no search. */
    private static String work(int secondsLeft) {
        Altcha.Solution easy = new Altcha.Solution(Ids.next(), Instant.now().getEpochSecond() + secondsLeft, 7);
        ProofOfWork challenge =
                new Altcha(new Signer(node.parts().settings().secrets(), "code-work")).challenge(easy, 7);
        return payload(challenge, 7);
    }

    private static String solve(ProofOfWork challenge) {
        return payload(
                challenge,
                IntStream.rangeClosed(0, challenge.maxnumber())
                        .filter(number ->
                                Secrets.sha256(challenge.salt() + number).equals(challenge.challenge()))
                        .findFirst()
                        .orElseThrow());
    }

    private static String payload(ProofOfWork challenge, int number) {
        return Base64.getEncoder()
                .encodeToString(new JsonObject(Json.text(challenge))
                        .put("number", number)
                        .toBuffer()
                        .getBytes());
    }

    @Test
    void smsGoesOnlyToTheCountriesThatAreNamed() {
        String american = "+12025550143";
        ask(node.anonymous(), american, SIGN_IN).expectBadField("phone");
        node.admin()
                .send("PATCH", SETTINGS, JsonObject.of("smsCountries", List.of("USA")))
                .expectBadField("smsCountries");

        node.admin()
                .send("PATCH", SETTINGS, JsonObject.of("smsCountries", List.of("us")))
                .expect(200);

        ask(node.anonymous(), american, SIGN_IN).expect(202);
        ask(node.anonymous(), "+18762101234", SIGN_IN).expectBadField("phone");
        ask(node.anonymous(), newPhone(), PASSWORD_RESET).expectBadField("phone");
    }

    @Test
    void aFailedSendIsToldCostsNothingAndLogsNoSecret() {
        String phone = newPhone();
        Api shopper = node.anonymous();
        PrintStream console = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        Session session;
        try {
            post.unreachable.add(phone);
            for (int i = 0; i < 4; i++) {
                ask(shopper, phone, SIGN_IN).expect(ErrorCode.UNAVAILABLE);
            }
            post.unreachable.remove(phone);
            session = post.code(shopper, phone, SIGN_IN)
                    .signIn(shopper)
                    .expect(200)
                    .as(Session.class);
        } finally {
            System.setErr(console);
        }
        assertThat(log.toString(UTF_8))
                .doesNotContain(phone.substring(3), session.accessToken(), session.refreshToken(), TestPost.SECRET);
    }
}
