package io.seckill.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.util.List;
import org.junit.jupiter.api.Test;

class CookieTest {
    private final TestNode node = TestNode.shared();
    private final TestShopper shopper = TestShopper.signUp(node);

    private Api browser(Answer signIn) {
        return node.anonymous().with("Cookie", TestShopper.cookies(signIn.expect(200)));
    }

    private Answer signIn(Api from) {
        return shopper.signIn(from, TestShopper.PASSWORD);
    }

    @Test
    void cookiesAreHttpOnlyAndSameSiteAndSecureBehindTls() {
        assertThat(signIn(node.anonymous()).headers().allValues("Set-Cookie"))
                .hasSize(3)
                .allSatisfy(cookie -> assertThat(cookie)
                        .contains("; HttpOnly", "; SameSite=Strict")
                        .doesNotContain("; Secure"));
        assertThat(signIn(node.anonymous().with("X-Forwarded-Proto", "https"))
                        .headers()
                        .allValues("Set-Cookie"))
                .hasSize(3)
                .allSatisfy(cookie -> assertThat(cookie).endsWith("; Secure"));
    }

    @Test
    void aBrowserRenewsAndSignsOutWithItsCookiesAlone() {
        Answer renewed = browser(signIn(node.anonymous())).post("/api/sessions/refresh", "{}");
        assertThat(renewed.text("refreshToken")).isNull();
        Api browser = browser(renewed).with("Origin", node.url().toString());
        assertThat(browser.get("/api/me").expect(200).text("phone")).isEqualTo(shopper.phone());

        Answer signedOut = browser.send("DELETE", "/api/sessions/current", null).expect(204);

        assertThat(signedOut.headers().allValues("Set-Cookie"))
                .hasSize(2)
                .allMatch(cookie -> cookie.contains("Max-Age=0"));
        browser.get("/api/me").expect(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void aTabThatShowsAnotherAccountActsAsNeither() {
        Answer signIn = signIn(node.anonymous());
        Api browser = browser(signIn);
        Api staleTab = browser.with("Seckill-Account", Ids.SHOPPER.format(Ids.next()));
        Api ownTab = browser.with("Seckill-Account", browser.get("/api/me").text("id"));
        TestSale sale = node.sale(1);

        staleTab.post(sale.buyPath(new Api(node, signIn.text("accessToken")))).expect(ErrorCode.ACCOUNT_CHANGED);
        staleTab.get("/api/orders").expect(ErrorCode.ACCOUNT_CHANGED);
        staleTab.send("DELETE", "/api/sessions/current", null).expect(ErrorCode.ACCOUNT_CHANGED);
        staleTab.post("/api/sessions/refresh", "{}").expect(ErrorCode.ACCOUNT_CHANGED);
        staleTab.with("Cookie", null).get("/api/me").expect(ErrorCode.UNAUTHENTICATED);

        staleTab.get("/api/sales/" + sale.id()).expect(200);
        assertThat(ownTab.get("/api/orders").expect(200).json().getJsonArray("items"))
                .isEmpty();
        ownTab.post("/api/sessions/refresh", "{}").expect(200);
    }

    @Test
    void aCrossSiteRequestChangesNothing() {
        Answer signIn = signIn(node.anonymous());
        Api browser = browser(signIn);
        TestSale sale = node.sale(1);
        String buy = sale.buyPath(new Api(node, signIn.text("accessToken")));

        for (Api forged : List.of(
                browser.with("Origin", "https://elsewhere.example"),
                browser.with("Origin", "null"),
                browser.with("Sec-Fetch-Site", "cross-site"),
                browser.with("Sec-Fetch-Site", "same-site"))) {
            forged.post(buy).expect(ErrorCode.CROSS_SITE);
            forged.send("DELETE", "/api/sessions/current", null).expect(ErrorCode.CROSS_SITE);
            forged.post("/api/sessions/refresh", "{}").expect(ErrorCode.CROSS_SITE);
            forged.get("/api/me").expect(ErrorCode.UNAUTHENTICATED);
            signIn(forged.with("Cookie", null).with("Content-Type", "text/plain"))
                    .expect(ErrorCode.CROSS_SITE);
        }

        assertThat(sale.settledBooks().available()).isEqualTo(1);
        browser.with("Sec-Fetch-Site", "same-origin").get("/api/me").expect(200);
    }

    @Test
    void aSignInThatCorsLetThroughSetsNoCookie() {
        Answer answer =
                signIn(node.anonymous().with("Origin", "https://shop.example")).expect(200);

        assertThat(answer.headers().allValues("Set-Cookie")).isEmpty();
    }
}
