package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUp;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.account.SsoExchange;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.token.Secrets;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SingleSignOnTest {
    private static final String KEY = Secrets.next();
    private static final String ISSUER = "https://id.shop.example";
    private static TestPost post;
    private static TestNode node;

    @BeforeAll
    static void start() throws IOException {
        post = new TestPost();
        node = withSso(post.settings(Map.of(
                "SECKILL_SSO_SHARED_KEY", KEY, "SECKILL_SSO_SIGN_IN_URL", ISSUER + "/login", "SECKILL_SIGNUP", "")));
    }

    @AfterAll
    static void stop() {
        node.close();
        post.close();
    }

    private static TestNode withSso(Map<String, String> more) {
        Map<String, String> settings = new HashMap<>(more);
        settings.putAll(Map.of("SECKILL_SSO_ISSUER", ISSUER, "SECKILL_SSO_AUDIENCE", "seckill"));
        return TestNode.shared().sibling(settings);
    }

    private static JsonObject claims() {
        return JsonObject.of(
                "iss",
                ISSUER,
                "aud",
                "seckill",
                "sub",
                Secrets.next(),
                "exp",
                Instant.now().getEpochSecond() + 600);
    }

    private static JsonObject withPhone(String phone) {
        return claims().put("phone_number", phone).put("phone_number_verified", true);
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static String content(JsonObject header, JsonObject claims) {
        return base64(header.encode().getBytes(UTF_8)) + "."
                + base64(claims.encode().getBytes(UTF_8));
    }

    private static String hs256(byte[] key, JsonObject claims) throws GeneralSecurityException {
        String content = content(JsonObject.of("alg", "HS256", "typ", "JWT"), claims);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return content + "." + base64(mac.doFinal(content.getBytes(UTF_8)));
    }

    private static String hs256(JsonObject claims) throws GeneralSecurityException {
        return hs256(KEY.getBytes(UTF_8), claims);
    }

    private static String rs256(KeyPair key, String keyId) throws GeneralSecurityException {
        String content = content(JsonObject.of("alg", "RS256", "kid", keyId), claims());
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(key.getPrivate());
        signature.update(content.getBytes(UTF_8));
        return content + "." + base64(signature.sign());
    }

    private static JsonObject jwk(KeyPair pair, String keyId) {
        RSAPublicKey key = (RSAPublicKey) pair.getPublic();
        return JsonObject.of(
                "kty",
                "RSA",
                "kid",
                keyId,
                "n",
                base64(key.getModulus().toByteArray()),
                "e",
                base64(key.getPublicExponent().toByteArray()));
    }

    private static Answer exchange(TestNode at, String token) {
        return at.anonymous().post("/api/sessions/sso", new SsoExchange(token));
    }

    private static ShopperAccount account(Answer exchanged) {
        return TestShopper.me(node, exchanged.expect(200).as(Session.class))
                .expect(200)
                .as(ShopperAccount.class);
    }

    @Test
    void signUpIsClosedUnlessTheSettingsOpenIt() {
        assertThat(node.anonymous().get("/api/sign-in-options").as(SignInOptions.class))
                .isEqualTo(new SignInOptions(
                        SignUpMode.CLOSED, true, "CN", true, ISSUER + "/login", true, List.of("CN"), null));
        node.anonymous()
                .post("/api/shoppers", new SignUp(TestShopper.newPhone(), TestShopper.PASSWORD, null, null))
                .expect(ErrorCode.SIGNUP_CLOSED);
    }

    @Test
    void whileSignUpIsClosedACodeOpensOnlyAnAccountThatExists() {
        Api browser = node.anonymous();
        String known = TestShopper.signUp(TestNode.shared()).phone();

        post.code(browser, TestPost.newEmail(), CodePurpose.SIGN_IN)
                .signIn(browser)
                .expect(ErrorCode.SIGNUP_CLOSED);
        post.code(browser, known, CodePurpose.SIGN_IN).signIn(browser).expect(200);
    }

    @Test
    void noCodeOpensAnAccountOfTheIdentityProvider() throws Exception {
        Api browser = node.anonymous();
        String phone = TestShopper.newPhone();
        String email = TestPost.newEmail();
        Answer exchanged =
                exchange(node, hs256(withPhone(phone).put("email", email).put("email_verified", true)));

        for (String address : List.of(phone, email)) {
            post.code(browser, address, CodePurpose.SIGN_IN).signIn(browser).expect(ErrorCode.FORBIDDEN);
        }

        assertThat(account(exchanged).email()).isEqualTo(email);
        assertThat(node.parts().auth().shoppers().resettable(phone)).isEmpty();
    }

    @Test
    void oneSubjectIsOneShopperEvenWhenFirstSeenManyTimesAtOnce() throws Exception {
        String phone = TestShopper.newPhone();
        JsonObject claims = withPhone(phone).put("aud", JsonArray.of("other", "seckill"));
        List<SsoExchange> tokens = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            tokens.add(new SsoExchange(hs256(claims.put("jti", "token-" + i))));
        }

        var answers = tokens.stream()
                .map(token -> node.anonymous().sendAsync("POST", "/api/sessions/sso", token))
                .toList();

        assertThat(answers.stream().map(answer -> account(answer.join())).distinct())
                .singleElement()
                .satisfies(account -> assertThat(account)
                        .isEqualTo(new ShopperAccount(account.id(), phone, false, true, null, null)));
        new TestShopper(node, phone)
                .signIn(node.anonymous(), TestShopper.PASSWORD)
                .expect(ErrorCode.BAD_CREDENTIALS);
    }

    /** The transaction stands for another node's batch, which MySQL prefers since it has written more. */
    @Test
    void aSignInThatMySqlUndoesToEndADeadlockStillSucceeds() throws Exception {
        String email = TestPost.newEmail();
        JsonObject claims = claims().put("email", email).put("email_verified", true);
        SsoExchange token = new SsoExchange(hs256(claims));
        long id = Ids.next();

        var answer = node.database().transaction(sql -> {
            sql.insertAll(
                    "INSERT INTO shoppers (id, email)",
                    IntStream.range(0, 20)
                            .mapToObj(i -> new Object[] {Ids.next(), i == 0 ? email : TestPost.newEmail()})
                            .toList(),
                    "");
            var pending = node.anonymous().sendAsync("POST", "/api/sessions/sso", token);
            Eventually.get(
                    () -> sql.number("SELECT COUNT(*) FROM information_schema.processlist WHERE info LIKE 'INSERT%"
                            + email + "%'"),
                    waiting -> waiting == 1);
            sql.update(
                    "INSERT INTO shoppers (id, sso_identity) VALUES (?, ?)",
                    id,
                    Secrets.sha256(ISSUER + " " + claims.getString("sub")));
            return pending;
        });

        assertThat(account(answer.join()).id()).isEqualTo(Ids.SHOPPER.format(id));
    }

    @Test
    void aTokenIsExchangedOnceHoweverItIsSpelled() throws Exception {
        String token = hs256(claims().put("exp", Instant.now().getEpochSecond() + 3600));

        var answers = Stream.generate(
                        () -> node.anonymous().sendAsync("POST", "/api/sessions/sso", new SsoExchange(token)))
                .limit(10)
                .toList();

        assertThat(answers.stream().map(answer -> answer.join().status()))
                .containsOnly(200, 401)
                .containsOnlyOnce(200);
        assertThat(exchange(node, token).text("detail")).isEqualTo("The token has been exchanged already");
        exchange(node, token + ".").expect(ErrorCode.BAD_CREDENTIALS);
        exchange(node, token + "=").expect(ErrorCode.BAD_CREDENTIALS);
    }

    @Test
    void aTokenStaysSpentAfterASignOutAndAnErasure() throws Exception {
        JsonObject claims = claims();
        String token = hs256(claims);
        Api shopper = new Api(node, exchange(node, token).expect(200).text("accessToken"));
        long id = shopper.shopperId();

        shopper.send("DELETE", "/api/sessions/current", null).expect(204);
        exchange(node, token).expect(ErrorCode.BAD_CREDENTIALS);
        node.database().write(sql -> node.parts().auth().shoppers().erase(sql, id));
        node.parts().revisions().refresh();
        exchange(node, token).expect(ErrorCode.BAD_CREDENTIALS);

        exchange(node, hs256(claims.put("jti", "another"))).expect(200);
        exchange(node, token).expect(ErrorCode.BAD_CREDENTIALS);
    }

    @Test
    void aNumberIsKeptOnlyIfTheProviderSaysThatItIsVerified() throws Exception {
        String phone = TestShopper.newPhone();
        for (Object doubt : new Object[] {null, false, "false", "yes", 1}) {
            assertThat(account(exchange(node, hs256(withPhone(phone).put("phone_number_verified", doubt))))
                            .phone())
                    .isNull();
        }
        assertThat(account(exchange(node, hs256(claims().put("phone_number", phone))))
                        .phone())
                .isNull();
        assertThat(account(exchange(node, hs256(withPhone(phone).put("phone_number_verified", "true"))))
                        .phone())
                .isEqualTo(phone);
    }

    @Test
    void aSharedNumberDoesNotOpenAnotherAccount() throws Exception {
        TestShopper shopper = TestShopper.signUp(TestNode.shared());

        ShopperAccount account = account(exchange(node, hs256(withPhone(shopper.phone()))));

        assertThat(account.phone()).isNull();
        assertThat(account.id())
                .isNotEqualTo(TestShopper.me(node, shopper.signIn()).text("id"));
    }

    @Test
    void aTokenThatIsNotTheProvidersOrNotForUsIsRefused() throws Exception {
        List<String> tokens = new ArrayList<>(List.of(
                "nonsense",
                "a.b.c",
                content(JsonObject.of("alg", "none"), claims()),
                content(JsonObject.of("alg", "none"), claims()) + ".",
                hs256(Secrets.next().getBytes(UTF_8), claims()),
                hs256(claims().put("iss", "https://elsewhere.example")),
                hs256(claims().put("aud", "another")),
                hs256(claims().put("exp", "never")),
                hs256(claims().put("exp", Instant.now().getEpochSecond() - 5)),
                hs256(claims().put("exp", Instant.now().getEpochSecond() + 3900)),
                hs256(claims().put("exp", 1e30)),
                hs256(claims().put("nbf", Instant.now().getEpochSecond() + 500)),
                node.shopper().token()));
        for (String needed : claims().fieldNames()) {
            JsonObject incomplete = claims();
            incomplete.remove(needed);
            tokens.add(hs256(incomplete));
        }

        tokens.forEach(token -> exchange(node, token).expect(ErrorCode.BAD_CREDENTIALS));
        exchange(TestNode.shared(), hs256(claims())).expect(ErrorCode.WRONG_STATE);
    }

    @Test
    @Slow
    void publishedKeysAreFollowedAndAnEmptySetAdmitsNobody() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        KeyPair first = generator.generateKeyPair();
        KeyPair second = generator.generateKeyPair();
        JsonObject symmetric = JsonObject.of("kty", "oct", "alg", "HS256", "k", base64(KEY.getBytes(UTF_8)));
        AtomicReference<JsonArray> published = new AtomicReference<>(JsonArray.of(symmetric));
        AtomicInteger fetches = new AtomicInteger();
        HttpServer provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        provider.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(JsonObject.of("keys", published.get()).encode().getBytes(UTF_8));
            exchange.close();
            fetches.incrementAndGet();
        });
        provider.start();
        try (TestNode jwks = withSso(Map.of(
                "SECKILL_SSO_JWKS_URL",
                "http://127.0.0.1:" + provider.getAddress().getPort() + "/keys"))) {
            Eventually.get(fetches::get, count -> count >= 2);
            exchange(jwks, content(JsonObject.of("alg", "none"), claims())).expect(ErrorCode.UNAVAILABLE);

            published.set(JsonArray.of(symmetric, jwk(first, "1")));
            Eventually.holds(() -> exchange(jwks, rs256(first, "1")).expect(200));
            exchange(jwks, hs256(claims())).expect(ErrorCode.BAD_CREDENTIALS);
            exchange(jwks, hs256(first.getPublic().getEncoded(), claims())).expect(ErrorCode.BAD_CREDENTIALS);
            exchange(jwks, rs256(second, "1")).expect(ErrorCode.BAD_CREDENTIALS);

            published.set(JsonArray.of(jwk(second, "2")));
            Eventually.holds(() -> exchange(jwks, rs256(second, "2")).expect(200));
            exchange(jwks, rs256(first, "1")).expect(ErrorCode.BAD_CREDENTIALS);
        } finally {
            provider.stop(0);
        }
    }
}
