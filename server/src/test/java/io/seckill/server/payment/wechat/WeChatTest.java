package io.seckill.server.payment.wechat;

import static org.assertj.core.api.Assertions.assertThat;

import com.wechat.pay.java.core.RSAPublicKeyConfig;
import com.wechat.pay.java.core.http.DefaultHttpClientBuilder;
import com.wechat.pay.java.core.http.HttpHeaders;
import com.wechat.pay.java.core.notification.NotificationParser;
import com.wechat.pay.java.core.notification.RequestParam;
import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import io.seckill.model.Json;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.WeChatKeys;
import io.seckill.model.provider.WeChatLaunch;
import io.seckill.server.payment.contract.ProviderContract;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Opening;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Transaction.RefundState;
import io.seckill.server.payment.provider.Wire;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.TestKey;
import io.seckill.standin.wechat.WeChatStandIn;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WeChatTest extends ProviderContract<WeChatStandIn, WeChatKeys> {
    WeChatTest() {
        super(vertx -> WeChatStandIn.start(vertx, WeChatStandIn.Trust.PUBLIC_KEY), WeChatTest::connector);
    }

    private static WeChatConnector connector(Wire wire, WeChatStandIn wechat) {
        return new WeChatConnector(wire, Optional.of(wechat.url()), wechat::now);
    }

    @Override
    protected JsonObject strangeKeys() {
        return JsonObject.of("privateKey", TestKey.NEXT.privatePem());
    }

    /** What the stand-in takes from us it takes from the SDK, and what we read the SDK reads. */
    @Test
    void wechatPaysSdkAgreesWithTheStandIn() {
        try (WeChatStandIn wechat = WeChatStandIn.start(vertx, WeChatStandIn.Trust.PUBLIC_KEY)) {
            WeChatKeys keys = Json.read(wechat.keys().encode(), WeChatKeys.class);
            Terms terms = terms(PaymentMethod.WECHAT_JSAPI, 1005, "CNY", WeChatStandIn.OPEN_ID);
            WeChatLaunch launch = ((Opening.InWeChat)
                            done(connector(wire, wechat).connect(keys, "").start(terms))
                                    .way())
                    .launch();
            wechat.notices().are(Notices.Fate.HELD);
            wechat.pay(launch.prepay());
            Notices.Message notice = wechat.notices().take().getFirst();
            RSAPublicKeyConfig sdk = new RSAPublicKeyConfig.Builder()
                    .merchantId(keys.merchantId())
                    .merchantSerialNumber(keys.certificateSerial())
                    .privateKey(keys.privateKey())
                    .publicKeyId(keys.publicKeyId())
                    .publicKey(keys.publicKey())
                    .apiV3Key(keys.apiV3Key())
                    .build();
            var type = com.wechat.pay.java.service.payments.model.Transaction.class;
            HttpHeaders accept = new HttpHeaders();
            accept.addHeader("Accept", "application/json");

            var asked = new DefaultHttpClientBuilder()
                    .config(sdk)
                    .build()
                    .get(
                            accept,
                            wechat.url() + "/v3/pay/transactions/out-trade-no/" + terms.attemptId() + "?mchid="
                                    + keys.merchantId(),
                            type)
                    .getServiceResponse();
            var told = new NotificationParser(sdk)
                    .parse(
                            new RequestParam.Builder()
                                    .serialNumber(notice.headers().get("Wechatpay-Serial"))
                                    .nonce(notice.headers().get("Wechatpay-Nonce"))
                                    .timestamp(notice.headers().get("Wechatpay-Timestamp"))
                                    .signature(notice.headers().get("Wechatpay-Signature"))
                                    .body(notice.body())
                                    .build(),
                            type);

            assertThat(List.of(asked, told))
                    .allSatisfy(paid -> assertThat(paid)
                            .extracting("outTradeNo", "amount.total", "tradeState")
                            .containsExactly(terms.attemptId(), 1005, TradeStateEnum.SUCCESS));
            assertThat(launch.paySign())
                    .isEqualTo(sdk.createSigner()
                            .sign(launch.appId() + "\n" + launch.timeStamp() + "\n" + launch.nonceStr() + "\n"
                                    + launch.prepay() + "\n")
                            .getSign());
            assertThat(new JsonObject(Json.text(launch)).fieldNames())
                    .containsExactlyInAnyOrder("appId", "timeStamp", "nonceStr", "package", "signType", "paySign");
        }
    }

    @Test
    void platformCertificatesAreFollowedAsTheyRotateAndStrangersCannotHurryThat() {
        try (WeChatStandIn wechat = WeChatStandIn.start(vertx, WeChatStandIn.Trust.CERTIFICATES)) {
            WeChatConnector certified = connector(wire, wechat);
            Provider ours = certified.connect(Json.read(wechat.keys().encode(), WeChatKeys.class), "");
            Terms terms = terms();
            wechat.notices().are(Notices.Fate.HELD);
            wechat.pay(way(done(ours.start(terms))));
            wechat.rotateCertificate();
            wechat.skip(Duration.ofSeconds(6));
            Notices.Message notice = wechat.notices().take().getFirst();

            wechat.faults().down(true);
            assertThat(read(ours, notice)).isInstanceOf(Notice.Undecided.class);
            wechat.faults().down(false);
            wechat.skip(Duration.ofSeconds(6));
            long calls = wechat.faults().calls();
            assertThat(read(ours, notice)).isInstanceOf(Notice.Reports.class);
            Map<String, String> strange = new HashMap<>(notice.headers());
            strange.put("Wechatpay-Serial", "ABCDEF");
            assertThat(read(ours, new Notices.Message(strange, notice.body(), "")))
                    .isInstanceOf(Notice.Rejected.class);
            assertThat(wechat.faults().calls()).isEqualTo(calls + 1);

            assertThat(done(ours.ask(terms))).isInstanceOf(Standing.Paid.class);
            WeChatKeys mistyped =
                    Json.read(wechat.keys().put("apiV3Key", "x".repeat(32)).encode(), WeChatKeys.class);
            assertThat(certified.connect(mistyped, "").test().detail()).contains("APIv3 key");
        }
    }

    @Test
    void aProbeAStaleNoticeAndAnotherMerchantsAreRejected() {
        Terms terms = terms();
        standIn.pay(way(done(provider.start(terms))));
        standIn.probe(terms.attemptId());
        List<Notices.Message> sent = standIn.notices().take();

        assertThat(read(sent.getLast())).isEqualTo(new Notice.Rejected("The signature is WeChat Pay's probe"));
        assertThat(Stream.of(
                                JsonObject.of("merchantId", "1900000002"),
                                JsonObject.of("appId", "wx0000000000000002"),
                                JsonObject.of("apiV3Key", "x".repeat(32)))
                        .map(other -> read(connect(other), sent.getFirst())))
                .hasOnlyElementsOfType(Notice.Rejected.class);
        standIn.skip(Duration.ofSeconds(302));
        assertThat(read(sent.getFirst())).isInstanceOf(Notice.Rejected.class);
    }

    @Test
    void insideWeChatTheShopperIsNamedByACodeThatWorksOnce() {
        String page = provider.identifyPayerAt(PaymentMethod.WECHAT_JSAPI, "https://shop.example/order?id=1")
                .orElseThrow();
        String back =
                done(wire.send(HttpMethod.GET, page, Map.of(), "")).headers().get("Location");
        assertThat(back).matches("https://shop.example/order\\?id=1&code=\\w+&state=wechat-pay");
        String code = back.replaceAll(".*code=|&state.*", "");

        assertThat(done(provider.payer(code))).isEqualTo(WeChatStandIn.OPEN_ID);
        assertThat(provider.payer(code)).isInstanceOf(Outcome.Refused.class);
        assertThat(provider.identifyPayerAt(PaymentMethod.WECHAT_NATIVE, "https://shop.example/"))
                .isEmpty();
    }

    @Test
    void aPhoneGetsAShortLivedLinkThatLeadsBackToTheOrder() {
        Terms terms = terms(provider.method("CNY", Device.PHONE).orElseThrow(), TOTAL, "CNY", null);
        Opening opening = done(provider.start(terms));

        assertThat(opening.usableUntil()).isBefore(terms.deadline());
        assertThat(done(wire.send(HttpMethod.POST, way(opening), Map.of(), ""))
                        .headers()
                        .get("Location"))
                .isEqualTo(terms.returnUrl());
        assertThat(done(provider.ask(terms))).isInstanceOf(Standing.Paid.class);
    }

    @Test
    void onlyTheMethodsThatTheMerchantHasAreOffered() {
        Provider plain = connect(JsonObject.of("h5", null, "appSecret", null));

        assertThat(provider.method("CNY", Device.INSIDE_WECHAT)).hasValue(PaymentMethod.WECHAT_JSAPI);
        assertThat(plain.method("CNY", Device.INSIDE_WECHAT)).isEmpty();
        assertThat(plain.method("CNY", Device.PHONE)).hasValue(PaymentMethod.WECHAT_NATIVE);
        assertThat(plain.method("USD", Device.DESKTOP)).isEmpty();
    }

    @Test
    void anOrderThatMayNotBeClosedYetStaysOpen() {
        Terms terms = terms();
        done(provider.start(terms));

        standIn.refuseClosingFor(Duration.ofMinutes(5));
        Outcome<Standing> early = provider.close(terms);
        standIn.refuseClosingFor(Duration.ZERO);

        assertThat(done(early)).isEqualTo(OPEN);
        assertThat(done(provider.close(terms))).isEqualTo(CLOSED);
    }

    @Test
    void aRefundThatWeChatPayClosesHasFailed() {
        RefundTerms terms = refund(paid(), 100);
        standIn.faults().holdRefunds(true);
        done(provider.refund(terms));
        standIn.failRefund(terms.chargeId());

        Transaction.Refund failed = done(provider.findRefund(terms)).orElseThrow();
        assertThat(failed.state()).isEqualTo(RefundState.FAILED);
        assertThat(reported()).containsExactly(failed);
    }

    @Test
    void aBadKeyIsNamedAndAnUnverifiedAnswerIsNotBelieved() {
        Provider misled = connect(JsonObject.of("publicKey", TestKey.NEXT.publicPem()));

        assertThat(misled.start(terms())).isInstanceOf(Outcome.Unknown.class);
        assertThat(misled.test().finding()).isEqualTo(ConnectionTest.Finding.ANSWER_UNVERIFIED);
        assertThat(connect(JsonObject.of("appSecret", "mistyped")).test().detail())
                .contains("AppSecret")
                .doesNotContain("mistyped");
        assertKeysRefused(JsonObject.of("apiV3Key", "short"), "apiV3Key must be");
        assertKeysRefused(JsonObject.of("publicKeyId", null), "publicKeyId must be");
        assertKeysRefused(JsonObject.of("privateKey", TestKey.MERCHANT.publicPem()), "privateKey must be");
    }
}
