package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.OrderPayment;
import io.seckill.model.payment.OrderPayment.Progress;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentAttempt;
import io.seckill.model.payment.PaymentGap;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.zone.Area;
import io.seckill.model.zone.DeliveryZone;
import io.seckill.model.zone.DeliveryZones;
import io.seckill.model.zone.Fee;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.StripeShop.Held;
import io.seckill.server.platform.Database;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Paying through a built-in provider, judged by the stand-in's books. */
class PayingTest {

    private final StripeShop shop = StripeShop.shared();
    private final StripeStandIn stripe = shop.stripe;

    private List<AttemptState> attempts(Held held) {
        return shop.money(held).attempts().stream().map(PaymentAttempt::state).toList();
    }

    private static Answer moveTo(Held held, String country) {
        return held.shopper().send("PUT", held.path("/delivery-details"), address(country));
    }

    private static DeliveryDetails address(String country) {
        return new DeliveryDetails(
                new PostalAddress("A. Shopper", "+4915112345678", country, null, "Town", "Road 1", null, "10115"),
                null);
    }

    @Test
    void twoTabsGetOneAttemptAndRepeatedNoticesPayOnce() {
        TestSale sale = shop.sale(1);
        Held held = shop.hold(sale);
        assertThat(held.payment().methods()).containsExactly(PayWith.STRIPE);
        assertThat(held.payment().state()).isEqualTo(Progress.UNPAID);

        List<String> urls = Stream.generate(() ->
                        held.shopper().sendAsync("POST", held.path("/payments"), JsonObject.of("provider", "stripe")))
                .limit(4)
                .toList()
                .stream()
                .map(answer -> answer.join().status() == 200 ? answer.join().text("url") : held.start())
                .distinct()
                .toList();
        assertThat(urls).hasSize(1);
        stripe.notices().are(Notices.Fate.REPEATED);
        assertThat(stripe.pay(urls.getFirst())).isTrue();
        shop.awaitNotices();

        assertThat(held.payment().state()).isEqualTo(Progress.PAID);
        assertThat(attempts(held)).containsExactly(AttemptState.PAID);
        assertThat(shop.money(held).payments()).singleElement().satisfies(payment -> {
            assertThat(payment.source()).isEqualTo(PaymentSource.STRIPE);
            assertThat(payment.reference())
                    .isEqualTo(shop.charges(held).getFirst().chargeId());
        });
        held.ask().expect(ErrorCode.WRONG_STATE);
        assertThat(sale.settledBooks().paid()).isEqualTo(1);
    }

    @Test
    void aBadRequestStartsNothing() {
        Held held = shop.hold(shop.sale(1));
        String path = held.path("/payments");

        held.shopper().post(path, JsonObject.of("provider", "alipay")).expectBadField("provider");
        held.shopper().post(path, JsonObject.of("provider", "checkout")).expectBadField("provider");
        held.shopper()
                .post(path, JsonObject.of("provider", "stripe", "totalMinor", 999))
                .expect(ErrorCode.PRICE_CHANGED);
        shop.node.shopper().post(path, JsonObject.of("provider", "stripe")).expect(ErrorCode.NOT_FOUND);
        shop.node.shopper().get(held.path("/payment")).expect(ErrorCode.NOT_FOUND);
        shop.node.anonymous().post("/api/payment-notices/stripe", "{}").expect(ErrorCode.BAD_SIGNATURE);
        shop.node.anonymous().post("/api/payment-notices/other", "{}").expect(ErrorCode.NOT_FOUND);

        assertThat(attempts(held)).isEmpty();
        assertThat(shop.admin
                        .get("/api/admin/payment-methods?priceMinor=49&currency=eur")
                        .as(PaymentReadiness.class))
                .isEqualTo(new PaymentReadiness(List.of(), PaymentGap.TOO_SMALL, 50L, false));
        assertThat(shop.admin
                        .get("/api/admin/payment-methods?priceMinor=50&currency=EUR")
                        .as(PaymentReadiness.class))
                .isEqualTo(new PaymentReadiness(List.of(PayWith.STRIPE), null, null, true));
    }

    @Test
    void withEveryNoticeLostTheReturnThePollAndTheExpiryEachFindThePayment() {
        stripe.notices().are(Notices.Fate.LOST);
        TestSale sale = shop.sale(3);
        Held returning = shop.hold(sale);
        Held gone = shop.hold(sale);
        Held late = shop.hold(sale);
        for (Held held : List.of(returning, gone, late)) {
            String url = held.start();
            shop.setAttempts(held, "due_at = due_at + 3600000");
            assertThat(stripe.pay(url)).isTrue();
        }

        returning.shopper().post(returning.path("/payment/check")).expect(200);
        shop.setAttempts(gone, "due_at = 0");
        shop.till.dueAt(List.of(late.order().orderId()), 1);

        Stream.of(returning, gone, late).forEach(held -> shop.await(held, OrderStatus.PAID));
        assertThat(shop.till.statement(sale).lines().getFirst().keptMinor()).isEqualTo(3000);
    }

    @Test
    void aHoldEndsOnlyOnceTheProviderTakesNoMoreMoneyForIt() {
        TestSale sale = shop.sale(3);
        Held expiring = shop.hold(sale);
        Held cancelled = shop.hold(sale);
        Held paidByHand = shop.hold(sale);
        List<String> urls =
                Stream.of(expiring, cancelled, paidByHand).map(Held::start).toList();

        shop.till.lapse(expiring.order());
        Eventually.get(() -> cancelled.shopper().post(cancelled.path("/cancel")), answer -> answer.status() != 503)
                .expect(200);
        assertThat(stripe.pay(urls.get(0))).isFalse();
        assertThat(stripe.pay(urls.get(1))).isFalse();
        assertThat(expiring.payment().state()).isEqualTo(Progress.NONE);

        shop.till.pay(paidByHand.order());
        Eventually.get(() -> attempts(paidByHand), List.of(AttemptState.CLOSED)::equals);
        assertThat(stripe.pay(urls.get(2))).isFalse();
    }

    @Test
    void erasingAShopperClosesTheirAttemptAndLeavesNoCopyOfTheirAddress() {
        Held held = shop.hold(shop.sale(1));
        moveTo(held, "DE").expect(200);
        held.start();
        shop.setAttempts(held, "state = 'superseded', due_at = due_at + 3600000");
        String url = held.start();

        String erase =
                "/api/admin/shoppers/" + Ids.SHOPPER.format(held.shopper().shopperId()) + "/erase";
        Eventually.get(() -> shop.admin.post(erase, "{}"), answer -> answer.status() != 503)
                .expect(204);

        assertThat(stripe.pay(url)).isFalse();
        assertThat(shop.node
                        .database()
                        .ids(
                                "SELECT id FROM payment_attempts WHERE sale_id = ? AND terms IS NOT NULL",
                                held.sale().number()))
                .isEmpty();
        shop.setAttempts(held, "due_at = 0");
        Eventually.get(() -> attempts(held), List.of(AttemptState.CLOSED, AttemptState.CLOSED)::equals);
    }

    @Test
    void cancellingAnOrderThatWasPaidUnnoticedLeavesItPaid() {
        stripe.notices().are(Notices.Fate.LOST);
        Held held = shop.hold(shop.sale(1));
        stripe.pay(held.start());

        Eventually.get(() -> held.shopper().post(held.path("/cancel")), answer -> answer.status() != 503)
                .expect(ErrorCode.WRONG_STATE);

        assertThat(shop.till.status(held.order())).isEqualTo(OrderStatus.PAID);
    }

    @Test
    void aHoldEndsThoughTheShopCanNoLongerReadItsKeys() {
        Held held = shop.hold(shop.sale(1));
        held.start();
        shop.node
                .parts()
                .revisions()
                .transaction(
                        "paymentProviders",
                        sql -> sql.update(
                                "UPDATE settings SET content = JSON_SET(content, '$.entries.stripe.sealedKeys', ?) WHERE name = 'paymentProviders'",
                                "A".repeat(64)));

        shop.till.dueAt(List.of(held.order().orderId()), 1);
        Eventually.get(() -> shop.admin.get("/api/admin/status").text(), status -> status.contains("provider_failing"));
        assertThat(shop.till.status(held.order())).isEqualTo(OrderStatus.HELD);
        shop.setAttempts(held, "errand = 'close', closing_since = 1");

        shop.await(held, OrderStatus.EXPIRED);
        shop.allow(1000);
        shop.setAttempts(held, "due_at = 0");
        shop.awaitMoney(held, money -> money.attempts().getFirst().state() == AttemptState.CLOSED);
    }

    @Test
    void whileTheProviderIsDownTheHoldStaysUpToTheLimitAndALatePaymentThenGoesBack() {
        TestSale sale = shop.sale(1);
        Held held = shop.hold(sale);
        String url = held.start();
        stripe.faults().down(true);

        shop.till.dueAt(List.of(held.order().orderId()), 1);
        Eventually.get(
                () -> {
                    shop.setAttempts(held, "due_at = 0");
                    return shop.admin.get("/api/admin/status").text();
                },
                status -> status.contains("provider_failing"));
        assertThat(held.payment().state()).isEqualTo(Progress.CONFIRMING);
        assertThat(shop.till.status(held.order())).isEqualTo(OrderStatus.HELD);
        shop.admin.send("DELETE", "/api/admin/payment-providers/stripe", null).expect(ErrorCode.WRONG_STATE);

        shop.setAttempts(held, "closing_since = closing_since - " + AttemptCalls.CLOSE_LIMIT.toMillis());
        shop.awaitMoney(held, money -> money.attempts().getFirst().state() == AttemptState.SUPERSEDED);
        shop.await(held, OrderStatus.EXPIRED);
        assertThat(stripe.pay(url)).isTrue();
        Eventually.get(() -> held.payment().state(), state -> state == Progress.COMING_BACK);
        stripe.faults().down(false);

        shop.awaitMoney(held, money -> money.payments().getFirst().state() == PaymentState.REFUNDED);
        assertThat(held.payment().state()).isEqualTo(Progress.REFUNDED);
        assertThat(shop.charges(held)).singleElement().satisfies(charge -> {
            assertThat(charge.refunded()).isEqualTo(1000);
            assertThat(charge.refunds()).isEqualTo(1);
        });
    }

    @Test
    void aWrongSumOrAForgedNoticePaysNothingAndAnotherShopsPaymentIsLeftAlone() {
        TestSale sale = shop.sale(3);
        Held underpaid = shop.hold(sale);
        Held inDollars = shop.hold(sale);
        Held forged = shop.hold(sale);

        stripe.payWrongly(underpaid.start(), 999, "EUR");
        stripe.payWrongly(inDollars.start(), 1000, "USD");
        stripe.forgeNotice(forged.start());
        String foreign = stripe.foreignPayment(1000, "EUR");
        shop.awaitNotices();

        Map.of(underpaid, OwedReason.WRONG_AMOUNT, inDollars, OwedReason.WRONG_CURRENCY)
                .forEach((held, reason) -> {
                    OrderMoney money = shop.awaitMoney(
                            held, now -> now.payments().getFirst().state() == PaymentState.REFUNDED);
                    assertThat(money.payments().getFirst().reason()).isEqualTo(reason);
                    assertThat(shop.charges(held)).allMatch(charge -> charge.refunded() == charge.amount());
                    assertThat(held.payment().state()).isEqualTo(Progress.UNPAID);
                });
        assertThat(shop.money(forged).payments()).isEmpty();
        assertThat(stripe.books())
                .filteredOn(charge -> charge.chargeId().equals(foreign))
                .singleElement()
                .matches(charge -> charge.refunds() == 0);
        assertThat(sale.settledBooks().held()).isEqualTo(3);
    }

    @Test
    void aChangeOfAddressClosesTheAttemptAndTheNextOneHasTheNewTotal() {
        DeliveryZone home = new DeliveryZone(
                "Home", List.of(Area.of("DE")), true, List.of(new Fee("EUR", 190, null)), 19, true, true);
        DeliveryZone abroad = new DeliveryZone(
                "Abroad", List.of(Area.of("FR")), true, List.of(new Fee("EUR", 500, null)), 10, false, true);
        shop.admin
                .send("PUT", "/api/admin/delivery-zones", new DeliveryZones(List.of(home, abroad)))
                .expect(200);
        Held held = shop.hold(shop.node.sale(shop.terms(1, "EUR").put("requiresAddress", true)));
        assertThat(held.payment().obstacle()).isEqualTo(OrderPayment.Obstacle.ADDRESS_REQUIRED);
        held.ask().expect(ErrorCode.ADDRESS_REQUIRED);

        moveTo(held, "FR").expect(200);
        assertThat(held.payment())
                .extracting(OrderPayment::deliveryMinor, OrderPayment::taxMinor, OrderPayment::totalMinor)
                .containsExactly(500L, 150L, 1650L);
        String first = held.start();
        Eventually.get(() -> moveTo(held, "DE"), answer -> answer.status() != 503)
                .expect(200);
        assertThat(stripe.pay(first)).isFalse();
        assertThat(stripe.pay(held.start())).isTrue();
        shop.await(held, OrderStatus.PAID);

        assertThat(shop.charges(held)).singleElement().matches(charge -> charge.amount() == 1190);
        assertThat(shop.money(held).payments().getFirst())
                .extracting(Payment::amountMinor, Payment::shippingMinor, Payment::taxMinor, Payment::includedTaxMinor)
                .containsExactly(1000L, 190L, 0L, 190L);
    }

    @Test
    void anAttemptThatCouldNotBeClosedPaysTheOrderWithItsAddressAndTheSecondPaymentGoesBack() {
        Held held = shop.hold(shop.sale(1));
        moveTo(held, "FR").expect(200);
        String first = held.start();
        shop.setAttempts(held, "state = 'superseded', due_at = due_at + 3600000");
        moveTo(held, "DE").expect(200);
        String second = held.start();

        stripe.notices().are(Notices.Fate.HELD);
        assertThat(stripe.pay(first)).isTrue();
        shop.setAttempts(held, "due_at = due_at + 3600000");
        assertThat(stripe.pay(second)).isTrue();
        stripe.notices().release().await();

        OrderMoney money = shop.awaitMoney(
                held, now -> now.payments().stream().anyMatch(payment -> payment.state() == PaymentState.REFUNDED));
        assertThat(money.payments()).extracting(Payment::reason).containsExactly(null, OwedReason.SECOND);
        assertThat(shop.charges(held)).extracting(charge -> charge.refunded()).containsExactly(0L, 1000L);
        assertThat(held.shopper().get(held.path("/delivery")).text()).contains("\"FR\"");
        assertThat(held.payment().state()).isEqualTo(Progress.PAID);
    }

    @Test
    void aLostAnswerIsRepeatedUnderTheSameKeyAndAnOrderHasFiveAttempts() {
        Held held = shop.hold(shop.sale(1));
        List<String> before = stripe.payable();
        stripe.faults().loseAnswers(1);
        held.start();
        assertThat(stripe.payable()).filteredOn(id -> !before.contains(id)).hasSize(1);

        for (int i = 0; i < 4; i++) {
            shop.setAttempts(held, "usable_until = 0");
            held.start();
        }
        shop.setAttempts(held, "usable_until = 0");

        held.ask().expect(ErrorCode.LIMIT_REACHED);
        assertThat(attempts(held)).hasSize(5).containsOnlyOnce(AttemptState.OPEN);
    }

    @Test
    void aCrowdOnTwoNodesKeepsItsPlacesAndItsHoldsAndTheProviderIsNeverCalledTooOften() {
        TestSale sale = shop.sale(30);
        List<Held> crowd = Stream.generate(() -> shop.hold(sale)).limit(30).toList();
        shop.allow(10);
        Database database = shop.node.database();
        try (TestNode other = shop.node.sibling(shop.environment())) {
            // The queue stands still until everyone is in it and their holds have run out.
            database.update("UPDATE provider_pace SET next_micros = ?", (System.currentTimeMillis() + 24_000) * 1000);
            long refused = stripe.faults().tooManyRequests();
            List<CompletableFuture<Answer>> answers = IntStream.range(0, crowd.size())
                    .mapToObj(i -> crowd.get(i)
                            .shopper()
                            .on(i % 2 == 0 ? other : shop.node)
                            .sendAsync("POST", crowd.get(i).path("/payments"), JsonObject.of("provider", "stripe")))
                    .toList();
            crowd.forEach(held -> Eventually.get(
                    held::payment, payment -> payment.state() == Progress.QUEUED && payment.payBy() == null));
            database.update(
                    "UPDATE payment_attempts SET created_at = created_at - 600000 WHERE sale_id = ?", sale.number());
            shop.till.dueAt(
                    crowd.stream().map(held -> held.order().orderId()).toList(), System.currentTimeMillis() - 1000);
            Eventually.get(
                    () -> database.ids(
                            "SELECT id FROM hold_timers WHERE sale_id = ? AND due_at < ?",
                            sale.number(),
                            System.currentTimeMillis()),
                    List::isEmpty);
            // Before the queue moves, or a request that is still waiting would be served.
            assertThat(answers).map(CompletableFuture::join).allSatisfy(answer -> {
                answer.expect(ErrorCode.PAYMENT_QUEUED);
                assertThat(answer.header("Retry-After")).isNotNull();
            });
            database.update("UPDATE provider_pace SET next_micros = 0");

            Eventually.get(
                    () -> database.ids(
                            "SELECT id FROM payment_attempts WHERE sale_id = ? AND state = 'queued'", sale.number()),
                    List::isEmpty);
            crowd.forEach(held -> assertThat(stripe.pay(held.start())).isTrue());
            Eventually.get(() -> sale.audit().paid(), paid -> paid == 30);
            assertThat(database.ids("SELECT id FROM payment_attempts WHERE sale_id = ?", sale.number()))
                    .hasSize(30);
            assertThat(stripe.faults().tooManyRequests()).isEqualTo(refused);
        }
    }
}
