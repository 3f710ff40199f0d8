package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.seckill.standin.payment.StandIn;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CheckingOutTest extends InChromium {
    private String providerPath;

    /** The other tests use the demo's checkout, which is never offered beside a provider. */
    @AfterEach
    void disconnect() {
        if (providerPath != null) {
            Eventually.holds(
                    () -> node.admin().send("DELETE", providerPath, null).expect(204));
        }
    }

    @Test
    void theShopperLearnsTheCostOfDeliveryBeforeTheSaleAndPaysItOnceByCard() {
        JsonObject germany = JsonObject.of(
                        "name",
                        "Germany",
                        "areas",
                        List.of(Map.of("country", "DE")),
                        "taxPercent",
                        20,
                        "taxIncluded",
                        false)
                .put("fees", List.of(Map.of("currency", "GBP", "feeMinor", 500, "freeAboveMinor", 9000)));
        zones(germany);
        connect(stage.stripe);
        TestSale sale = node.sale(
                node.terms(1).put("productId", product("Teapot", "GBP")).put("requiresAddress", true));
        Api me = signIn();
        JsonObject abroad = JsonObject.of(
                "recipient",
                "Ann",
                "phone",
                "+33 1 42 68 53 00",
                "country",
                "FR",
                "city",
                "Paris",
                "line1",
                "1 Rue Haute");
        me.post("/api/addresses", JsonObject.of("address", abroad)).expect(200);
        shopper.at(sale)
                .sees("does not deliver to your address in Paris")
                .press("Where we deliver")
                .seesFact("Germany", "£5, or free from £90");
        shopper.type("Country", "DE")
                .press("Show the cost")
                .seesFact("Total", "£18")
                .findsItSound("delivery")
                .press("Close");

        shopper.press("Buy now").press("Choose another address").press("Add another address");
        fillAddress("Ann", "DE", "Berlin");
        shopper.seesFact("Delivery", "£5").seesFact("Tax", "£3").findsItSound("held");
        int open = stage.stripe.payable().size();
        shopper.press("Pay £18 by card")
                .sees("1800 ")
                .goesBack()
                .seesHeading("Not paid yet")
                .sees("Time left to pay");
        shopper.press("Pay £18 by card").sees("1800 ");
        assertThat(stage.stripe.payable()).hasSize(open + 1);

        CompletableFuture<Void> delay = new CompletableFuture<>();
        wire.on("/payment/check", exchange -> {
            delay.join();
            exchange.pass();
        });
        shopper.press("Pay").seesFact("Item", "Teapot").seesNo("by card");
        delay.complete(null);
        shopper.seesHeading("Paid")
                .seesFact("Total", "£18")
                .press("My orders")
                .seesHeading("My orders")
                .seesFact("Total", "£18")
                .seesFact("Item", "Teapot")
                .findsItSound("orders");
        assertThat(sale.settledBooks().paid()).isEqualTo(1);
    }

    @Test
    void aQrCodeIsDrawnByThePageWhichGoesOnOnceItIsPaid() {
        signIn();
        wire.on("/payments$", exchange -> {
            wire.mend();
            exchange.refuse(503, "payment_queued");
        });
        shopper.at(saleInYuan())
                .press("Buy now")
                .press("Pay CN¥10 with WeChat Pay")
                .sees("Scan this with WeChat")
                .findsItSound("qr");
        assertThat(stage.wechat.pay(stage.wechat.payable().getLast())).isTrue();
        shopper.looksAgain().seesHeading("Paid");
    }

    @Test
    void insideWeChatItsBridgeTakesThePaymentAndItsWordProvesNothing() {
        signIn();
        wire.added.set("User-Agent", "Mozilla/5.0 (iPhone) Mobile MicroMessenger/8.0");
        shopper.withScript(
                "globalThis.WeixinJSBridge = { invoke: (name, launch, done) => (globalThis.asked = { name, launch, done }) }");
        shopper.at(saleInYuan())
                .press("Buy now")
                .press("Pay CN¥10 with WeChat Pay")
                .finds("globalThis.asked?.name === 'getBrandWCPayRequest'");
        String payment = shopper.run("asked.done({ err_msg: 'get_brand_wcpay_request:ok' }), asked.launch.package");
        shopper.seesHeading("Not paid yet").finds("!location.search.includes('code=')");
        assertThat(stage.wechat.pay(payment)).isTrue();
        shopper.looksAgain().seesHeading("Paid");
    }

    private void connect(StandIn provider) {
        providerPath = "/api/admin/payment-providers/" + provider.name();
        node.admin().send("PUT", providerPath, provider.keys()).expect(200);
    }

    private TestSale saleInYuan() {
        connect(stage.wechat);
        return node.sale(node.terms(1).put("productId", product("Teapot", "CNY")));
    }

    private void zones(JsonObject... zones) {
        node.admin()
                .send("PUT", "/api/admin/delivery-zones", JsonObject.of("items", List.of(zones)))
                .expect(200);
    }
}
