package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.OrderPayment;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentAttempt;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentStart;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.WayToPay;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.payment.StripeShop.Held;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.wechat.WeChatStandIn;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Alipay and WeChat Pay through a real node: what depends on the device, and on attempts that cannot be closed. */
class WalletsTest {

    private static final String INSIDE_WECHAT = "Mozilla/5.0 (iPhone) Mobile MicroMessenger/8.0";

    private final StripeShop shop = StripeShop.shared();
    private final Held held = shop.hold(shop.node.sale(shop.terms(1, "CNY")));

    WalletsTest() {
        for (StandIn wallet : List.of(shop.alipay, shop.wechat)) {
            shop.admin
                    .send("PUT", "/api/admin/payment-providers/" + wallet.name(), wallet.keys())
                    .expect(200);
            wallet.notices().sendTo(shop.node.url() + "/api/payment-notices/" + wallet.name());
        }
    }

    private Answer start(Api shopper, PayWith provider, String code) {
        return Eventually.get(
                () -> shopper.post(held.path("/payments"), new PaymentStart(provider, null, 1000L, code)),
                answer -> answer.status() != 503);
    }

    @Test
    void whoeverPaysBothAfterAChangeOfMethodGetsTheSecondPaymentBack() {
        assertThat(held.payment().methods()).contains(PayWith.ALIPAY, PayWith.WECHAT);
        String page = start(held.shopper(), PayWith.ALIPAY, null).expect(200).text("url");
        String qrCode = start(held.shopper(), PayWith.WECHAT, null).expect(200).text("qrCode");
        assertThat(shop.money(held).attempts())
                .extracting(PaymentAttempt::state)
                .containsExactly(AttemptState.SUPERSEDED, AttemptState.OPEN);

        assertThat(shop.wechat.pay(qrCode)).isTrue();
        shop.await(held, OrderStatus.PAID);
        assertThat(shop.alipay.pay(page)).isTrue();

        OrderMoney money = shop.awaitMoney(held, now -> now.payments().getLast().state() == PaymentState.REFUNDED);
        assertThat(money.payments())
                .extracting(Payment::source, Payment::reason)
                .containsExactly(tuple(PaymentSource.WECHAT, null), tuple(PaymentSource.ALIPAY, OwedReason.SECOND));
        assertThat(shop.alipay.books().getLast().refunded()).isEqualTo(1000);
        assertThat(shop.wechat.books().getLast().refunds()).isZero();
        Eventually.holds(() -> assertThat(List.of(shop.alipay, shop.wechat))
                .allSatisfy(wallet -> assertThat(wallet.notices().statuses()).containsKey(200)));
    }

    @Test
    void insideWeChatTheShopperIsIdentifiedFirst() {
        Api shopper = held.shopper().with("User-Agent", INSIDE_WECHAT);
        assertThat(shopper.get(held.path("/payment")).as(OrderPayment.class).methods())
                .doesNotContain(PayWith.ALIPAY);

        assertThat(start(shopper, PayWith.WECHAT, null).expect(200).text("url")).contains("oauth2");
        start(shopper, PayWith.WECHAT, "unknown").expect(ErrorCode.PROVIDER_REFUSED);
        assertThat(shop.money(held).attempts()).isEmpty();
        String code = shop.wechat.signInCode();
        WayToPay way = start(shopper, PayWith.WECHAT, code).expect(200).as(WayToPay.class);

        assertThat(way.wechat().appId()).isEqualTo(WeChatStandIn.APP_ID);
        assertThat(start(shopper, PayWith.WECHAT, code).as(WayToPay.class)).isEqualTo(way);
        assertThat(shop.wechat.pay(shop.money(held).attempts().getFirst().id())).isTrue();
        shop.await(held, OrderStatus.PAID);
    }
}
