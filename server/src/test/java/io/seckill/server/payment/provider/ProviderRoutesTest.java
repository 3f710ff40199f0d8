package io.seckill.server.payment.provider;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.product.NewProduct;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.ProviderSettings;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.standin.alipay.AlipayStandIn;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.payment.TestKey;
import io.seckill.standin.stripe.StripeStandIn;
import io.seckill.standin.wechat.WeChatStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ProviderRoutesTest {
    private static final String PATH = "/api/admin/payment-providers";

    private static Vertx vertx;
    private static StripeStandIn stripe;
    private static AlipayStandIn alipay;
    private static WeChatStandIn wechat;
    private static TestNode node;
    private static Api owner;

    @BeforeAll
    static void start() {
        vertx = Vertx.vertx();
        stripe = StripeStandIn.start(vertx);
        alipay = AlipayStandIn.start(vertx, AlipayStandIn.Trust.CERTIFICATES);
        wechat = WeChatStandIn.start(vertx, WeChatStandIn.Trust.CERTIFICATES);
        Map<String, String> settings = new HashMap<>();
        List.of(stripe, alipay, wechat).forEach(standIn -> settings.putAll(standIn.environment()));
        node = TestNode.start(settings);
        owner = node.admin();
    }

    @AfterAll
    static void stop() {
        node.close();
        vertx.close().await();
    }

    @Test
    void keysWorkOnceStoredAndCanBeReadBackNowhere() {
        for (StandIn standIn : List.of(stripe, alipay, wechat)) {
            String path = PATH + "/" + standIn.name();
            owner.send("DELETE", path, null).expect(204);
            owner.post(path + "/test").expect(ErrorCode.WRONG_STATE);

            ProviderSettings saved = owner.with("Idempotency-Key", standIn.name())
                    .send("PUT", path, standIn.keys())
                    .expect(200)
                    .as(ProviderSettings.class);

            assertThat(saved.noticeUrl()).endsWith("/api/payment-notices/" + standIn.name());
            assertThat(owner.post(path + "/test").as(ConnectionTest.class)).isEqualTo(ConnectionTest.PASSED);
        }

        assertThat(owner.get(PATH).page(ProviderSettings.class).items())
                .map(ProviderSettings::mode)
                .containsExactly(ProviderMode.TEST, ProviderMode.TEST, ProviderMode.LIVE);
        String stored = String.join(
                "",
                node.database()
                        .<List<String>>call(sql -> sql.list("SELECT content FROM settings", row -> row.getString(1))));
        assertThat(stored
                        + owner.get(PATH).text()
                        + owner.get("/api/admin/change-log").text())
                .contains("PUT " + PATH + "/wechat")
                .doesNotContain(
                        stripe.keys().getString("secretKey"),
                        stripe.keys().getString("webhookSecret"),
                        wechat.keys().getString("apiV3Key"),
                        wechat.keys().getString("appSecret"),
                        TestKey.MERCHANT.privateBase64().substring(640, 700));
    }

    @Test
    void aBadKeyIsRefusedByNameAndTheGoodOneStays() {
        owner.send("PUT", PATH + "/stripe", stripe.keys()).expect(200);

        owner.send("PUT", PATH + "/stripe", stripe.keys().put("secretKey", "sk_test_mistyped"))
                .expectBadField("secretKey");
        owner.send("PUT", PATH + "/alipay", alipay.keys().put("rootCertificate", "not one"))
                .expectBadField("rootCertificate");

        assertThat(owner.post(PATH + "/stripe/test").as(ConnectionTest.class)).isEqualTo(ConnectionTest.PASSED);
    }

    @Test
    void whileAPaymentIsOpenItsKeyCanBeReplacedButNotItsAccountOrMode() {
        owner.send("PUT", PATH + "/stripe", stripe.keys()).expect(200);
        owner.send("PUT", PATH + "/alipay", alipay.keys()).expect(200);
        String atStripe = startPaying("stripe");
        String atAlipay = startPaying("alipay");

        stripe.rollKey();
        owner.send("PUT", PATH + "/stripe", stripe.keys()).expect(200);
        owner.send("DELETE", PATH + "/stripe", null).expect(ErrorCode.WRONG_STATE);
        owner.send("PUT", PATH + "/alipay", alipay.keys().put("mode", "live")).expect(ErrorCode.WRONG_STATE);
        owner.send("PUT", PATH + "/alipay", alipay.keys().put("appId", "9021000000000002"))
                .expect(ErrorCode.WRONG_STATE);

        stripe.notices().sendTo(node.url() + Providers.noticePath(ProviderName.STRIPE));
        assertThat(stripe.pay(atStripe) && alipay.pay(atAlipay)).isTrue();
        Eventually.get(() -> stripe.notices().underWay() + alipay.notices().underWay(), count -> count == 0);
        owner.send("DELETE", PATH + "/stripe", null).expect(204);
        owner.send("PUT", PATH + "/alipay", alipay.keys().put("mode", "live")).expect(200);
    }

    private static String startPaying(String provider) {
        String productId = owner.post(
                        "/api/admin/products", new NewProduct("FOR-" + provider, "Tea", "", 5000, "CNY", 1))
                .expect(201)
                .text("id");
        TestSale sale = node.sale(node.terms(1).put("productId", productId).put("currency", "CNY"));
        Api shopper = node.shopper();
        String path = sale.orderPath(sale.hold(shopper, 1).orderId()) + "/payments";
        return Eventually.get(
                        () -> shopper.post(path, JsonObject.of("provider", provider)), answer -> answer.status() != 503)
                .expect(200)
                .text("url");
    }
}
