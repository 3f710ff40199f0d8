package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.OrderPayment;
import io.seckill.model.payment.PaymentAttempt;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.standin.alipay.AlipayStandIn;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.seckill.standin.wechat.WeChatStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real node that takes payments through the Stripe stand-in. One serves all tests, which must run in turn. */
public final class StripeShop {

    private static StripeShop shared;

    private final Vertx vertx = Vertx.vertx();
    public final StripeStandIn stripe = StripeStandIn.start(vertx);

    /** The node knows where these two are, and a test that needs them gives it their keys. */
    public final AlipayStandIn alipay = AlipayStandIn.start(vertx, AlipayStandIn.Trust.PUBLIC_KEY);

    public final WeChatStandIn wechat = WeChatStandIn.start(vertx, WeChatStandIn.Trust.PUBLIC_KEY);
    public final TestNode node = TestNode.start(environment());
    public final Api admin = node.admin();
    public final Till till = new Till(admin);

    /** A held order and its shopper. */
    public record Held(TestSale sale, Api shopper, Order order) {

        public String path(String rest) {
            return sale.orderPath(order.orderId()) + rest;
        }

        public Answer ask() {
            return shopper.post(path("/payments"), JsonObject.of("provider", "stripe"));
        }

        /** Gives the provider's page, once it is this order's turn. */
        public String start() {
            return Eventually.get(this::ask, answer -> answer.status() != 503)
                    .expect(200)
                    .text("url");
        }

        public OrderPayment payment() {
            return shopper.get(path("/payment")).expect(200).as(OrderPayment.class);
        }
    }

    private StripeShop() {
        stripe.notices().sendTo(node.url() + "/api/payment-notices/stripe");
    }

    /** With no fault set, and a pace that keeps no test waiting. */
    public static synchronized StripeShop shared() {
        if (shared == null) {
            shared = new StripeShop();
        }
        shared.stripe.faults().clear();
        shared.stripe.notices().are(Notices.Fate.DELIVERED);
        shared.allow(1000);
        return shared;
    }

    public Map<String, String> environment() {
        return Stream.of(stripe, alipay, wechat)
                .flatMap(standIn -> standIn.environment().entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void allow(int callsPerSecond) {
        stripe.faults().allow(callsPerSecond);
        admin.send("PUT", "/api/admin/payment-providers/stripe", stripe.keys().put("callsPerSecond", callsPerSecond))
                .expect(200);
    }

    public TestSale sale(int stock) {
        return node.sale(terms(stock));
    }

    /** At 10.00 euros. */
    public JsonObject terms(int stock) {
        return terms(stock, "EUR");
    }

    public JsonObject terms(int stock, String currency) {
        JsonObject terms = node.terms(stock).put("paymentWindowSeconds", 600);
        node.database()
                .update(
                        "UPDATE products SET currency = ? WHERE id = ?",
                        currency,
                        Ids.PRODUCT.parse(terms.getString("productId")));
        return terms;
    }

    public Held hold(TestSale sale) {
        Api shopper = node.shopper();
        return new Held(sale, shopper, sale.hold(shopper, 1));
    }

    public Held paid(TestSale sale) {
        Held held = hold(sale);
        assertThat(stripe.pay(held.start())).isTrue();
        await(held, OrderStatus.PAID);
        return held;
    }

    public void await(Held held, OrderStatus status) {
        Eventually.get(() -> till.status(held.order), now -> now == status);
    }

    public OrderMoney money(Held held) {
        return admin.get(Till.orderPath(held.order) + "/money").expect(200).as(OrderMoney.class);
    }

    public OrderMoney awaitMoney(Held held, Predicate<OrderMoney> wanted) {
        return Eventually.get(
                () -> {
                    hurry();
                    return money(held);
                },
                wanted);
    }

    /** The stand-in's own books for the order. */
    public List<StandIn.Charge> charges(Held held) {
        List<String> attempts =
                money(held).attempts().stream().map(PaymentAttempt::id).toList();
        return stripe.books().stream()
                .filter(charge -> attempts.contains(charge.attemptId()))
                .toList();
    }

    /** Earlier tests may have left refunds under way, which would be settled in the middle of this one. */
    void settleRefunds() {
        stripe.finishRefunds();
        Eventually.get(
                () -> {
                    hurry();
                    return node.database()
                            .ids("SELECT id FROM refunds WHERE provider = 'stripe' AND due_at IS NOT NULL");
                },
                List::isEmpty);
        awaitNotices();
    }

    /** Ends the pauses before a refund is looked up or a close is tried again. */
    private void hurry() {
        node.database().update("UPDATE refunds SET due_at = 0 WHERE due_at IS NOT NULL");
        node.database().update("UPDATE payment_attempts SET due_at = 0 WHERE due_at IS NOT NULL AND errand = 'close'");
    }

    /** Changes the order's attempts, so that no test waits out a limit. */
    public void setAttempts(Held held, String columns) {
        node.database()
                .update("UPDATE payment_attempts SET " + columns + " WHERE due_at IS NOT NULL AND "
                        + OrderId.condition(
                                List.of(OrderId.parse(held.order.orderId()).orElseThrow())));
    }

    public void awaitNotices() {
        Eventually.get(() -> stripe.notices().underWay(), count -> count == 0);
    }
}
