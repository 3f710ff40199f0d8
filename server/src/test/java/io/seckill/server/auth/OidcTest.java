package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.account.OidcSetup;
import io.seckill.model.account.ShopperAccount;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.token.Secrets;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against npm's oidc-provider. */
class OidcTest {
    private static final TestNode NODE = TestNode.shared();
    private static final String SETTINGS = "/api/admin/sign-in/oidc";
    private static final String SECRET = "a+secret/with%signs=" + Secrets.next();
    private static final String BACK = "/sale.html?id=1&quantity=2#buy";
    private static final String FAILED = "/sale.html?id=1&quantity=2&signInError=failed#buy";

    private static Process provider;
    private static String issuer;

    /** A browser that the provider has just sent back to the shop. */
    private record Return(Api browser, String url) {
        Answer follow() {
            return browser.get(url).expect(302);
        }

        void fails() {
            Answer answer = follow();
            assertThat(answer.header("Location")).isEqualTo(FAILED);
            assertThat(TestShopper.cookies(answer)).doesNotContain("seckill_access");
        }

        ShopperAccount account() {
            Answer answer = follow();
            assertThat(answer.header("Location")).isEqualTo(BACK);
            return NODE.anonymous()
                    .with("Cookie", TestShopper.cookies(answer))
                    .get("/api/me")
                    .expect(200)
                    .as(ShopperAccount.class);
        }
    }

    @BeforeAll
    static void start() throws IOException {
        provider = new ProcessBuilder(
                        "node",
                        "src/test/resources/io/seckill/server/auth/oidc-provider.js",
                        SECRET,
                        NODE.admin().get(SETTINGS).text("redirectUri"))
                .start();
        issuer = provider.inputReader(UTF_8).readLine();
        assertThat(issuer).as("the provider's address; `npm ci` installs it").isNotNull();
        NODE.admin()
                .send("PUT", SETTINGS, new OidcSetup("Acme ID", issuer + "/", "shop", SECRET))
                .expect(200);
    }

    @AfterAll
    static void stop() {
        provider.destroy();
        NODE.admin().send("DELETE", SETTINGS, null).expect(204);
        assertThat(NODE.anonymous().get(OidcRoutes.PATH + "/start").header("Location"))
                .isEqualTo("/?signInError=failed");
    }

    private static String newEmail(String name) {
        return name + Ids.next() + "@example.com";
    }

    private static Return visit(String email) throws Exception {
        return visit(url -> url + "&login_hint=" + email);
    }

    private static Return visit(UnaryOperator<String> onTheWay) throws Exception {
        Answer start = NODE.anonymous()
                .get(OidcRoutes.PATH + "/start?returnTo=" + URLEncoder.encode(BACK, UTF_8))
                .expect(302);
        assertThat(start.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
        URI next = URI.create(onTheWay.apply(start.header("Location")));
        try (HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(new CookieManager())
                .build()) {
            while (next.toString().startsWith(issuer + "/")) {
                HttpResponse<String> answer =
                        http.send(HttpRequest.newBuilder(next).build(), HttpResponse.BodyHandlers.ofString());
                next = next.resolve(
                        answer.headers().firstValue("Location").orElseThrow(() -> new AssertionError(answer.body())));
            }
        }
        return new Return(
                NODE.anonymous().with("Cookie", TestShopper.cookies(start)).with("Sec-Fetch-Site", "cross-site"),
                next.toString());
    }

    @Test
    void aShopperComesBackSignedInToTheSameAccountEachTime() throws Exception {
        String email = newEmail("ann");
        Return first = visit(email);

        ShopperAccount account = first.account();

        assertThat(account).isEqualTo(new ShopperAccount(account.id(), null, false, false, email, null));
        assertThat(visit(email).account()).isEqualTo(account);
        first.fails();
    }

    @Test
    void anEmailAddressJoinsNoAccountAndIsKeptOnlyIfVerified() throws Exception {
        String email = newEmail("bob");
        long owner = Ids.next();
        NODE.database().update("INSERT INTO shoppers (id, email) VALUES (?, ?)", owner, email);

        ShopperAccount account = visit(email).account();

        assertThat(account.id()).isNotEqualTo(Ids.SHOPPER.format(owner));
        assertThat(account.email()).isNull();
        assertThat(visit(newEmail("unverified")).account().email()).isNull();
    }

    @Test
    void aReturnCountsOnlyInTheBrowserThatSetOut() throws Exception {
        Return own = visit(newEmail("carol"));
        Return others = visit(newEmail("dan"));

        new Return(own.browser, others.url).fails();
        String ownState = own.url.replaceFirst(".*(state=\\w+).*", "$1");
        new Return(own.browser, others.url.replaceFirst("state=\\w+", ownState)).fails();
        assertThat(NODE.anonymous().get(own.url).header("Location")).isEqualTo("/account.html?signInError=failed");

        assertThat(own.account().email()).startsWith("carol");
    }

    @Test
    void anIdTokenThatWasAlteredOrHasAnotherNonceIsRefused() throws Exception {
        visit(newEmail("altered")).fails();
        visit(url -> url.replaceFirst("nonce=\\w+", "nonce=another") + "&login_hint=" + newEmail("eve"))
                .fails();
    }

    @Test
    void aShopperWhoDeclinesIsBroughtBack() throws Exception {
        assertThat(visit(url -> url).follow().header("Location")).isEqualTo(FAILED.replace("failed", "cancelled"));
    }

    @Test
    void nobodyIsSentOnToAnotherSite() {
        for (String target : List.of(
                "https://elsewhere.example",
                "//elsewhere.example",
                "/\\elsewhere.example",
                "/\t/elsewhere.example",
                "/a\r\nb")) {
            NODE.anonymous()
                    .get(OidcRoutes.PATH + "/start?returnTo=" + URLEncoder.encode(target, UTF_8))
                    .expectBadField("returnTo");
        }
    }

    @Test
    void theSettingsAreCheckedAndKeepTheSecretToThemselves() throws Exception {
        Api owner = NODE.admin();
        for (String wrong : List.of("not a URL", issuer + "?tenant=1", issuer + "/nothing")) {
            owner.send("PUT", SETTINGS, new OidcSetup("Other", wrong, "shop", null))
                    .expectBadField("issuer");
        }

        Answer renamed = owner.send("PUT", SETTINGS, new OidcSetup("Acme", issuer, "shop", null))
                .expect(200);

        assertThat(NODE.anonymous().get("/api/sign-in-options").text("oidcName"))
                .isEqualTo("Acme");
        assertThat(visit(newEmail("fay")).account().email()).startsWith("fay");
        assertThat(renamed.text()
                        + owner.get("/api/admin/change-log").text()
                        + NODE.database().list("SELECT content FROM settings", row -> row.getString(1)))
                .doesNotContain(SECRET);
    }
}
