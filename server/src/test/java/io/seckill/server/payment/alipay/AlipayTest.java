package io.seckill.server.payment.alipay;

import static org.assertj.core.api.Assertions.assertThat;

import com.alipay.api.AlipayApiException;
import com.alipay.api.AlipayClient;
import com.alipay.api.DefaultAlipayClient;
import com.alipay.api.internal.util.AlipaySignature;
import com.alipay.api.request.AlipayTradeQueryRequest;
import com.alipay.api.response.AlipayTradeQueryResponse;
import io.seckill.model.Json;
import io.seckill.model.provider.AlipayKeys;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.server.payment.contract.ProviderContract;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Wire;
import io.seckill.standin.alipay.AlipayStandIn;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.Request;
import io.seckill.standin.payment.TestKey;
import io.vertx.core.MultiMap;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class AlipayTest extends ProviderContract<AlipayStandIn, AlipayKeys> {
    AlipayTest() {
        super(vertx -> AlipayStandIn.start(vertx, AlipayStandIn.Trust.PUBLIC_KEY), AlipayTest::connector);
    }

    private static AlipayConnector connector(Wire wire, AlipayStandIn alipay) {
        return new AlipayConnector(wire, Optional.of(alipay.url()), alipay::now);
    }

    @Override
    protected JsonObject strangeKeys() {
        return JsonObject.of("privateKey", TestKey.NEXT.privatePem());
    }

    @Test
    void alipaysSdkAgreesWithOurLinksAndWithTheStandIn() throws AlipayApiException {
        try (AlipayStandIn alipay = AlipayStandIn.start(vertx, AlipayStandIn.Trust.PUBLIC_KEY)) {
            Provider ours = connector(wire, alipay).connect(keys(JsonObject.of()), "");
            Terms terms = terms(PaymentMethod.ALIPAY_MOBILE_WEB, 1005, "CNY", null);
            String link = way(done(ours.start(terms)));
            alipay.notices().are(Notices.Fate.HELD);
            alipay.pay(link);
            AlipayClient sdk = new DefaultAlipayClient(
                    alipay.url() + "/gateway.do",
                    AlipayStandIn.APP_ID,
                    TestKey.MERCHANT.privateBase64(),
                    "json",
                    "utf-8",
                    TestKey.PROVIDER.publicBase64(),
                    "RSA2");
            AlipayTradeQueryRequest query = new AlipayTradeQueryRequest();
            query.setBizContent(JsonObject.of("out_trade_no", terms.attemptId()).encode());

            assertThat(AlipaySignature.rsaCheckV2(
                            fields(URI.create(link).getRawQuery()), TestKey.MERCHANT.publicBase64(), "utf-8", "RSA2"))
                    .isTrue();
            assertThat(AlipaySignature.rsaCheckV1(
                            fields(alipay.notices().take().getFirst().body()),
                            TestKey.PROVIDER.publicBase64(),
                            "utf-8",
                            "RSA2"))
                    .isTrue();
            assertThat(sdk.execute(query))
                    .extracting(AlipayTradeQueryResponse::getTradeStatus, AlipayTradeQueryResponse::getTotalAmount)
                    .containsExactly("TRADE_SUCCESS", "10.05");
        }
    }

    @Test
    void certificatesServeInPlaceOfThePublicKey() {
        try (AlipayStandIn alipay = AlipayStandIn.start(vertx, AlipayStandIn.Trust.CERTIFICATES)) {
            AlipayConnector certified = connector(wire, alipay);
            Provider ours = certified.connect(Json.read(alipay.keys().encode(), AlipayKeys.class), "");
            Terms terms = terms();
            alipay.notices().are(Notices.Fate.HELD);

            assertThat(ours.test()).isEqualTo(ConnectionTest.PASSED);
            assertThat(alipay.pay(way(done(ours.start(terms))))).isTrue();
            assertThat(done(ours.ask(terms))).isInstanceOf(Standing.Paid.class);
            assertThat(read(ours, alipay.notices().take().getFirst())).isInstanceOf(Notice.Reports.class);
            assertThat(certified.connect(keys(JsonObject.of()), "").test().detail())
                    .contains("isv.app-cert-not-exist");
            assertKeysRefused(alipay.keys(), "alipayPublicKey cannot be given together with certificates");
            assertKeysRefused(
                    alipay.keys().putNull("alipayPublicKey").mergeIn(strangeKeys()),
                    "appCertificate does not belong to the private key");
        }
    }

    @Test
    void aTradeCanBeClosedOnlyOnceTheShopperHasSignedIn() {
        Terms terms = terms();
        String link = way(done(provider.start(terms)));
        assertThat(done(provider.close(terms))).isEqualTo(OPEN);

        assertThat(standIn.signIn(link)).isTrue();

        assertThat(done(provider.close(terms))).isEqualTo(CLOSED);
        assertThat(standIn.pay(link)).isFalse();
    }

    @Test
    void aTradeThatWasRefundedInFullWasStillPaid() {
        Terms terms = terms();
        standIn.pay(way(done(provider.start(terms))));
        standIn.refundFromDashboard(terms.attemptId(), TOTAL);

        assertThat(done(provider.ask(terms))).isInstanceOf(Standing.Paid.class);
    }

    @Test
    void aSignedNoticeIsNoPaymentIfItIsAnotherSellersOrAboutARefund() {
        standIn.pay(way(done(provider.start(terms()))));
        Map<String, String> real = fields(standIn.notices().take().getFirst().body());
        real.keySet().removeAll(Set.of("sign", "sign_type"));
        BiFunction<String, String, Notice> with = (name, value) -> {
            Map<String, String> changed = new HashMap<>(real);
            changed.put(name, value);
            return read(standIn.signed(changed));
        };

        assertThat(with.apply("trade_status", "TRADE_FINISHED")).isInstanceOf(Notice.Reports.class);
        assertThat(with.apply("seller_id", "2088000000000002")).isInstanceOf(Notice.Rejected.class);
        assertThat(with.apply("app_id", "9021000000000002")).isInstanceOf(Notice.Rejected.class);
        assertThat(with.apply("refund_fee", "1.00")).isEqualTo(new Notice.NotOurs());
        assertThat(with.apply("trade_status", "WAIT_BUYER_PAY")).isEqualTo(new Notice.NotOurs());
        assertThat(with.apply("out_biz_no", "unheard_of")).isInstanceOf(Notice.Undecided.class);
    }

    @Test
    void anAnswerThatCannotBeVerifiedIsNotBelieved() {
        Provider misled = connect(JsonObject.of("alipayPublicKey", TestKey.NEXT.publicPem()));

        assertThat(misled.ask(terms())).isInstanceOf(Outcome.Unknown.class);
        assertThat(misled.test().finding()).isEqualTo(ConnectionTest.Finding.ANSWER_UNVERIFIED);
        assertThat(connect(JsonObject.of("appId", "9021000000000002")).test().detail())
                .contains("isv.invalid-app-id");
    }

    @Test
    void aBadKeyIsNamed() {
        assertKeysRefused(
                JsonObject.of("privateKey", TestKey.MERCHANT.privateBase64().substring(0, 800)),
                "privateKey must be a whole RSA private key");
        assertKeysRefused(
                JsonObject.of("alipayPublicKey", TestKey.MERCHANT.publicPem()),
                "alipayPublicKey is the application's own");
        assertKeysRefused(JsonObject.of("alipayPublicKey", null), "appCertificate is needed unless");
        assertKeysRefused(JsonObject.of("sellerId", "shop@example.com"), "sellerId must be");
    }

    @Test
    void theMethodFitsTheCurrencyAndTheDevice() {
        assertThat(provider.method("CNY", Device.of("Mozilla/5.0 (iPhone) Mobile/15E148 Safari/604.1")))
                .hasValue(PaymentMethod.ALIPAY_MOBILE_WEB);
        assertThat(provider.method("CNY", Device.of("Mozilla/5.0 (iPhone) Mobile/15E148 MicroMessenger/8.0")))
                .isEmpty();
        assertThat(provider.method("EUR", Device.DESKTOP)).isEmpty();
        assertThat(provider.start(terms(PaymentMethod.ALIPAY_PAGE, 100, "EUR", null)))
                .isInstanceOf(Outcome.Refused.class);
    }

    private static Map<String, String> fields(String form) {
        return new Request("POST", "/", MultiMap.caseInsensitiveMultiMap(), form).parameters();
    }
}
