package io.seckill.server.auth;

import static io.seckill.server.auth.TestShopper.PASSWORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import io.seckill.model.ErrorCode;
import io.seckill.model.Session;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.CodeRequest;
import io.seckill.model.account.PasswordReset;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUp;
import io.seckill.model.account.SignUpMode;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.token.Secrets;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CodesTest {
    private static final String SECRET =
            "whsec_" + Base64.getEncoder().encodeToString(Secrets.next().getBytes(UTF_8));
    private static final Map<String, String> LAST_CODE = new ConcurrentHashMap<>();
    private static final Set<String> UNREACHABLE = ConcurrentHashMap.newKeySet();
    private static HttpServer sms;
    private static TestNode node;

    @BeforeAll
    static void start() throws Exception {
        Webhook verifier = new Webhook(SECRET);
        sms = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        sms.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            JsonObject data = new JsonObject(body).getJsonObject("data");
            int status = UNREACHABLE.contains(data.getString("phone")) ? 500 : 204;
            try {
                verifier.verify(
                        body, java.net.http.HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true));
                LAST_CODE.put(data.getString("phone"), data.getString("code"));
            } catch (Exception e) {
                status = 401;
            }
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        sms.start();
        node = TestNode.shared()
                .sibling(Map.of(
                        "SECKILL_SIGNUP",
                        "verified",
                        "SECKILL_SMS_WEBHOOK_URL",
                        "http://127.0.0.1:" + sms.getAddress().getPort() + "/sms",
                        "SECKILL_SMS_WEBHOOK_SECRET",
                        SECRET));
    }

    @AfterAll
    static void stop() {
        node.close();
        sms.stop(0);
    }

    private static Answer ask(Api from, String phone, CodePurpose purpose) {
        return from.post("/api/verification-codes", CodeRequest.bySms(phone, purpose));
    }

    private static String codeId(String phone, CodePurpose purpose) {
        return ask(node.anonymous(), phone, purpose).expect(202).text("codeId");
    }

    private static String received(String phone) {
        return Eventually.get(() -> LAST_CODE.getOrDefault(phone, ""), code -> !code.isEmpty());
    }

    private static Answer signUp(String phone, String codeId, String code) {
        return node.anonymous().post("/api/shoppers", new SignUp(phone, PASSWORD, codeId, code));
    }

    private static Answer reset(String phone, String codeId, String code) {
        return node.anonymous().post("/api/password-resets", new PasswordReset(phone, codeId, code, "a new password"));
    }

    @Test
    void verifiedSignUpNeedsTheCodeThatWasSentToThatNumber() {
        String phone = TestShopper.newPhone();
        assertThat(node.anonymous().get("/api/sign-in-options").as(SignInOptions.class))
                .isEqualTo(new SignInOptions(
                        SignUpMode.VERIFIED, true, "CN", false, null, false, java.util.List.of("CN"), null));
        signUp(phone, null, null).expectBadField("codeId");
        String codeId = codeId(phone, CodePurpose.SIGN_UP);
        String code = received(phone);

        signUp(TestShopper.newPhone(), codeId, code).expect(ErrorCode.VERIFICATION_FAILED);
        reset(phone, codeId, code).expect(ErrorCode.VERIFICATION_FAILED);
        signUp(phone, codeId, code).expect(201);

        signUp(phone, codeId, code).expect(ErrorCode.VERIFICATION_FAILED);
        new TestShopper(node, phone).signIn();
    }

    @Test
    void fiveWrongTriesUseUpThatCodeAndNoOther() {
        String phone = TestShopper.newPhone();
        String ownId = codeId(phone, CodePurpose.SIGN_UP);
        String ownCode = received(phone);
        String guessedId = codeId(phone, CodePurpose.SIGN_UP);

        for (int i = 0; i < 5; i++) {
            signUp(phone, guessedId, "wrong").expect(ErrorCode.VERIFICATION_FAILED);
        }

        signUp(phone, guessedId, received(phone)).expect(ErrorCode.VERIFICATION_FAILED);
        signUp(phone, ownId, ownCode).expect(201);
    }

    @Test
    void aResetEndsOldSessionsAndDoesNotTellWhoHasAnAccount() {
        TestShopper shopper = TestShopper.signUp(TestNode.shared());
        Session old = shopper.signIn();
        String stranger = TestShopper.newPhone();
        codeId(stranger, CodePurpose.PASSWORD_RESET);
        String codeId = codeId(shopper.phone(), CodePurpose.PASSWORD_RESET);

        Session fresh = reset(shopper.phone(), codeId, received(shopper.phone()))
                .expect(200)
                .as(Session.class);

        TestShopper.me(node, old).expect(ErrorCode.UNAUTHENTICATED);
        TestShopper.me(node, fresh).expect(200);
        shopper.signIn(node.anonymous(), "a new password").expect(200);
        assertThat(LAST_CODE).doesNotContainKey(stranger);
    }

    @Test
    void oneAddressCannotUseUpANumbersCodes() {
        String phone = TestShopper.newPhone();
        Api pest = node.anonymous();

        assertThat(IntStream.range(0, 15)
                        .map(i -> ask(pest, phone, CodePurpose.SIGN_UP).status()))
                .startsWith(202, 202, 202, 429)
                .endsWith(429);
        codeId(phone, CodePurpose.SIGN_UP);
    }

    @Test
    void aFailedSendIsToldCostsNothingAndLogsNoSecret() {
        String phone = TestShopper.newPhone();
        Api shopper = node.anonymous();
        PrintStream console = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        Session session;
        try {
            UNREACHABLE.add(phone);
            for (int i = 0; i < 4; i++) {
                ask(shopper, phone, CodePurpose.SIGN_UP).expect(ErrorCode.UNAVAILABLE);
            }
            UNREACHABLE.remove(phone);
            signUp(phone, ask(shopper, phone, CodePurpose.SIGN_UP).expect(202).text("codeId"), received(phone))
                    .expect(201);
            session = new TestShopper(node, phone).signIn();
        } finally {
            System.setErr(console);
        }

        assertThat(log.toString(UTF_8))
                .contains("The SMS webhook answered 500")
                .doesNotContain(phone.substring(3), PASSWORD, session.accessToken(), session.refreshToken(), SECRET);
    }

    @Test
    void withoutAWebhookNoCodeIsOffered() {
        ask(TestNode.shared().anonymous(), TestShopper.newPhone(), CodePurpose.PASSWORD_RESET)
                .expect(ErrorCode.WRONG_STATE);
        assertThatThrownBy(() -> TestNode.shared().sibling(Map.of("SECKILL_SIGNUP", "verified")))
                .hasMessageContaining("SECKILL_SMS_WEBHOOK_URL");
    }
}
