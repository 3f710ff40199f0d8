package io.seckill.server.payment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.OrderDelivery;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentOutcome;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.QuoteRequest;
import io.seckill.model.payment.Receipt;
import io.seckill.model.payment.Unpayable;
import io.seckill.model.signing.Signer;
import io.seckill.model.webhook.SecretChange;
import io.seckill.model.webhook.SigningSecret;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.partner.Signatures;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The protocol as a merchant's checkout speaks it, signing with the JDK alone; and the pretend checkout. */
class CheckoutTest {
    private static final String PAGE = "https://pay.example/start?shop=7";
    private static TestNode node;

    private final Till till = new Till(node);
    private String secret;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_DEMO", "true"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @BeforeEach
    void setTheCheckout() {
        setCheckout(PAGE);
        secret = till.admin().get("/api/admin/checkout/secret").expect(200).text("secret");
    }

    private CheckoutSettings setCheckout(String url) {
        return till.admin()
                .send("PUT", "/api/admin/checkout", new CheckoutEdit(url))
                .expect(200)
                .as(CheckoutSettings.class);
    }

    private static Api signed(Api client, String secret, Instant at, Object body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
            byte[] signature = mac.doFinal(("msg_1." + at.getEpochSecond() + "." + body).getBytes(UTF_8));
            return client.with("webhook-id", "msg_1")
                    .with("webhook-timestamp", Long.toString(at.getEpochSecond()))
                    .with("webhook-signature", "v1," + Base64.getEncoder().encodeToString(signature));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private Answer call(String name, JsonObject body) {
        return signed(node.anonymous(), secret, Instant.now(), body).post("/api/checkout/" + name, body);
    }

    private static String parameter(Order order, String name) {
        return URLDecoder.decode(order.checkoutUrl().replaceFirst(".*[?&]" + name + "=([^&]*).*", "$1"), UTF_8);
    }

    private Quote quote(Order order) {
        return call("quotes", JsonObject.of("order", parameter(order, "order")))
                .expect(200)
                .as(Quote.class);
    }

    private static JsonObject payment(Order order) {
        return JsonObject.of(
                "orderId", order.orderId(), "reference", "支付-" + order.orderId(), "amountMinor", order.amountMinor());
    }

    @Test
    void aCheckoutAsksChargesAndReportsAndTheSameCallbackFiveTimesIsOnePayment() {
        TestSale sale = node.sale(node.terms(5).put("maxQuantity", 3));
        Order order = sale.hold(node.shopper(), 3);
        till.admin()
                .send("PATCH", "/api/admin/products/" + sale.read().productId(), JsonObject.of("name", "Toaster"))
                .expect(200);
        assertThat(quote(order).name()).isEqualTo("Kettle");
        String back = node.url() + "/sale.html?id=" + sale.id() + "&order=" + order.orderId();
        assertThat(order.checkoutUrl()).startsWith(PAGE + "&order=");
        assertThat(parameter(order, "return")).isEqualTo(back);
        assertThat(quote(order))
                .extracting(Quote::payable, Quote::amountMinor, Quote::currency, Quote::payBy, Quote::returnUrl)
                .containsExactly(true, 3000L, "EUR", order.expiresAt(), back);

        Api checkout = signed(node.anonymous(), secret, Instant.now(), payment(order));
        List<CompletableFuture<Answer>> five = Stream.generate(
                        () -> checkout.sendAsync("POST", "/api/checkout/payments", payment(order)))
                .limit(5)
                .toList();

        assertThat(five.stream()
                        .map(answer -> answer.join().expect(200).as(Receipt.class))
                        .distinct())
                .extracting(Receipt::outcome)
                .containsExactly(PaymentOutcome.PAID);
        assertThat(till.detail(order).payments()).extracting(Payment::source).containsExactly(PaymentSource.CHECKOUT);
        assertThat(quote(order).reason()).isEqualTo(Unpayable.ALREADY_PAID);
        assertThat(sale.settledBooks().paid()).isEqualTo(3);
    }

    @Test
    void askingExtendsAHoldThatIsAboutToLapseOnce() {
        Order order = node.sale(node.terms(1).put("paymentWindowSeconds", 90)).hold(node.shopper(), 1);
        Instant asked = Instant.now().truncatedTo(ChronoUnit.SECONDS);

        Instant extended = quote(order).payBy();

        assertThat(extended).isBetween(asked.plusSeconds(119), Instant.now().plusSeconds(121));
        assertThat(quote(order).payBy()).isEqualTo(extended);
        assertThat(till.detail(order).order().expiresAt()).isEqualTo(extended);
        till.lapse(order);
        assertThat(quote(order)).extracting(Quote::payable, Quote::reason).containsExactly(false, Unpayable.LAPSED);
    }

    @Test
    void aSaleCanRequireAnAddressBeforeCheckout() {
        Api shopper = node.shopper();
        Order order = node.sale(node.terms(1).put("requiresAddress", true)).hold(shopper, 1);
        assertThat(quote(order).reason()).isEqualTo(Unpayable.ADDRESS_REQUIRED);

        shopper.send("PUT", "/api/delivery-details", Addresses.of("张三")).expect(200);

        assertThat(quote(order))
                .extracting(Quote::payable, Quote::address)
                .containsExactly(true, Addresses.of("张三").address());
    }

    @Test
    void theQuotedAddressIsTheOneThatIsShippedTo() {
        Api shopper = node.shopper();
        TestSale sale = node.sale(1);
        Order order = sale.hold(shopper, 1);
        String own = sale.orderPath(order.orderId()) + "/delivery";
        DeliveryDetails quoted = Addresses.of("Quoted");
        assertThat(quote(order).address()).isNull();
        shopper.send("PUT", "/api/delivery-details", quoted).expect(200);
        assertThat(shopper.get(own).as(OrderDelivery.class)).isEqualTo(new OrderDelivery(quoted, true));

        assertThat(quote(order).address()).isEqualTo(quoted.address());

        shopper.send("PUT", own + "-details", Addresses.of("Far away")).expect(ErrorCode.WRONG_STATE);
        shopper.send("PUT", own + "-details", new DeliveryDetails(quoted.address(), null))
                .expect(ErrorCode.WRONG_STATE);
        shopper.send("PUT", own + "-details", quoted).expect(200);
        shopper.send("PUT", "/api/delivery-details", Addresses.of("Far away")).expect(200);
        assertThat(shopper.get(own).as(OrderDelivery.class)).isEqualTo(new OrderDelivery(quoted, false));
        call("payments", payment(order)).expect(200);
        assertThat(till.detail(order).details()).isEqualTo(quoted);
    }

    @Test
    void aChangeThatRacesAQuoteIsInItOrIsRefused() {
        TestSale sale = node.sale(8);
        for (int race = 0; race < 8; race++) {
            Api shopper = node.shopper();
            shopper.send("PUT", "/api/delivery-details", Addresses.of("First")).expect(200);
            Order order = sale.hold(shopper, 1);
            CompletableFuture<Answer> change = shopper.sendAsync(
                    "PUT", sale.orderPath(order.orderId()) + "/delivery-details", Addresses.of("Second"));

            PostalAddress quoted = quote(order).address();

            assertThat(quoted.recipient()).isEqualTo(change.join().status() == 200 ? "Second" : "First");
            assertThat(till.detail(order).details().address()).isEqualTo(quoted);
        }
    }

    @Test
    void theCheckoutChangesTheAddressWithANewQuoteUntilTheOrderIsPaid() {
        Api shopper = node.shopper();
        shopper.send("PUT", "/api/delivery-details", Addresses.of("First")).expect(200);
        Order order = node.sale(1).hold(shopper, 1);
        quote(order);
        Function<String, Answer> requote = recipient -> call(
                "quotes",
                new JsonObject(Json.text(new QuoteRequest(
                        parameter(order, "order"), Addresses.of(recipient).address(), null))));

        assertThat(requote.apply("Second").expect(200).as(Quote.class).address())
                .isEqualTo(Addresses.of("Second").address());
        requote.apply(" ").expectBadField("address.recipient");
        call("payments", payment(order)).expect(200);
        assertThat(requote.apply("Late").expect(200).as(Quote.class).reason()).isEqualTo(Unpayable.ALREADY_PAID);

        assertThat(till.detail(order).details()).isEqualTo(Addresses.of("Second"));
    }

    @Test
    void onlyNullRemovesThePage() {
        for (JsonObject body : new JsonObject[] {JsonObject.of(), null}) {
            assertThat(till.admin()
                            .send("PUT", "/api/admin/checkout", body)
                            .expect(200)
                            .text("url"))
                    .isEqualTo(PAGE);
        }
        assertThat(setCheckout(null).url()).isNull();
    }

    @Test
    void aReplacedSecretHoldsForADayUnlessItIsEnded() {
        Order order = node.sale(1).hold(node.shopper(), 1);
        Instant before = node.parts().clock().instant();

        till.admin().post("/api/admin/checkout/secret").expect(200);
        SigningSecret repeated =
                till.admin().post("/api/admin/checkout/secret").expect(200).as(SigningSecret.class);
        setCheckout(PAGE);

        assertThat(repeated.oldValidUntil())
                .isBetween(
                        before.plusSeconds(86_399),
                        node.parts().clock().instant().plusSeconds(86_401));
        call("payments", payment(order)).expect(200);
        assertThat(till.admin()
                        .send("DELETE", "/api/admin/checkout/secret/old", null)
                        .as(SigningSecret.class))
                .isEqualTo(new SigningSecret(repeated.secret(), null));
        call("payments", payment(order)).expect(ErrorCode.BAD_SIGNATURE);
        secret = repeated.secret();
        call("payments", payment(order)).expect(200);
    }

    @Test
    void onlyAFreshSignatureUnderThePresentSecretIsBelieved() {
        Api shopper = node.shopper();
        Order order = node.sale(1).hold(shopper, 1);
        JsonObject body = payment(order);
        Api sound = signed(node.anonymous(), secret, Instant.now(), body);
        String demoSecret =
                Signatures.secret(new Signer(node.parts().settings().secrets(), "demo-checkout").signingKey());

        for (Api caller : List.of(
                shopper,
                signed(shopper, Signatures.newSecret(), Instant.now(), body),
                signed(shopper, demoSecret, Instant.now(), body),
                signed(shopper, secret, Instant.now().minusSeconds(600), body),
                signed(shopper, secret, Instant.now(), body.copy().put("amountMinor", 1)),
                sound.with("webhook-timestamp", "soon"),
                sound.with("webhook-signature", "v1"),
                sound.with("webhook-signature", "v1,%%%"))) {
            caller.post("/api/checkout/payments", body).expect(ErrorCode.BAD_SIGNATURE);
        }
        for (String reference : List.of(
                order.orderId(), order.orderId() + "." + "0".repeat(32), order.orderId() + "." + "z".repeat(32))) {
            call("quotes", JsonObject.of("order", reference)).expect(ErrorCode.NOT_FOUND);
        }
        till.admin().post("/api/admin/checkout/secret", new SecretChange(0)).expect(200);
        sound.post("/api/checkout/payments", body).expect(ErrorCode.BAD_SIGNATURE);
        assertThat(till.detail(order).payments()).isEmpty();
    }

    @Test
    void onlyOwnersSeeTheSecretAndOnlyAWebPageIsACheckout() {
        Api merchant = node.as(new Caller.Staff(2, 0, "merchant", Role.MERCHANT));

        assertThat(merchant.get("/api/admin/checkout").expect(200).text())
                .contains(PAGE)
                .doesNotContain("whsec_");
        merchant.get("/api/admin/checkout/secret").expect(ErrorCode.FORBIDDEN);
        merchant.send("PUT", "/api/admin/checkout", new CheckoutEdit(PAGE)).expect(ErrorCode.FORBIDDEN);
        for (String url :
                List.of("javascript:alert(1)", "pay.example", "https://pay.example/#top", "https://a:b@pay.example/")) {
            till.admin()
                    .send("PUT", "/api/admin/checkout", new CheckoutEdit(url))
                    .expectBadField("url");
        }
    }

    @Test
    void anEditOnANodeThatIsBehindDoesNotBringBackAReplacedSecret() {
        String replaced = Signatures.newSecret();
        // As another node writes it, before this one has heard.
        node.database()
                .update(
                        "UPDATE settings SET content = ? WHERE name = 'checkout'",
                        Json.text(new Checkout.Stored(PAGE, replaced, null)));

        setCheckout("https://pay.example/other");

        assertThat(node.admin().get("/api/admin/checkout/secret").expect(200).text("secret"))
                .isEqualTo(replaced);
    }

    @Test
    void aCallbackThatWasUnderWayStillCountsOnceTheCheckoutIsTakenAway() {
        Order order = node.sale(1).hold(node.shopper(), 1);

        setCheckout(null);

        assertThat(call("payments", payment(order)).expect(200).text("outcome")).isEqualTo("paid");
    }

    @Test
    void thePretendCheckoutPaysAndLeadsBackAndKeepsTextAsText() {
        assertThat(setCheckout(null).demo()).isTrue();
        JsonObject terms = node.terms(1);
        node.database()
                .update(
                        "UPDATE products SET name = '<img src=x onerror=alert(1)> $1' WHERE id = ?",
                        Ids.PRODUCT.parse(terms.getString("productId")));
        Order order = node.sale(terms).hold(node.shopper(), 1);
        Api browser = node.anonymous();

        Answer page = browser.get(order.checkoutUrl()).expect(200);
        assertThat(page.text())
                .contains("&lt;img src=x onerror=alert(1)&gt; $1", "Pay 10.00 EUR")
                .doesNotContain("<img");
        assertThat(page.header("Content-Security-Policy"))
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        assertThat(browser.with("Accept-Language", "zh-CN")
                        .get(order.checkoutUrl())
                        .text())
                .contains("支付 10.00 EUR");
        browser.get("/demo-checkout?order=" + order.orderId()).expect(404);
        browser.get("/demo-checkout").expect(404);

        for (int click = 0; click < 2; click++) {
            assertThat(browser.post(order.checkoutUrl() + "elsewhere")
                            .expect(303)
                            .header("Location"))
                    .isEqualTo(parameter(order, "return"));
        }
        assertThat(till.detail(order).payments())
                .extracting(Payment::source, Payment::state)
                .containsExactly(tuple(PaymentSource.DEMO, PaymentState.KEPT));
    }

    @Test
    void withoutTheDemoNothingOfThePretendCheckoutWorks() {
        setCheckout(null);
        TestSale sale = node.sale(1);
        Api shopper = node.shopper();
        Order order = sale.hold(shopper, 1);
        String demoSecret =
                Signatures.secret(new Signer(node.parts().settings().secrets(), "demo-checkout").signingKey());

        try (TestNode real = node.sibling(Map.of("SECKILL_DEMO", "false"))) {
            assertThat(sale.result(shopper.on(real), order.orderId()).checkoutUrl())
                    .isNull();
            assertThat(shopper.on(real)
                            .post("/demo-checkout?order=" + parameter(order, "order"))
                            .status())
                    .isIn(404, 405);
            signed(real.anonymous(), demoSecret, Instant.now(), payment(order))
                    .post("/api/checkout/payments", payment(order))
                    .expect(ErrorCode.BAD_SIGNATURE);
            shopper.on(real)
                    .post(Till.orderPath(order) + "/payments", JsonObject.of("reference", "mine", "amountMinor", 1000))
                    .expect(ErrorCode.UNAUTHENTICATED);
        }
        assertThat(till.status(order)).isEqualTo(OrderStatus.HELD);
    }
}
