package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.ComparisonRequest;
import io.seckill.model.payment.DayComparison;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.DisputeState;
import io.seckill.model.payment.FindingKind;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.OrderPayment;
import io.seckill.model.payment.OrderPayment.Progress;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.model.payment.RefundState;
import io.seckill.model.payment.SaleRefund;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.StripeShop.Held;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Money that goes back through a built-in provider, judged by the stand-in's books. */
class RefundingTest {

    private final StripeShop shop = StripeShop.shared();
    private final StripeStandIn stripe = shop.stripe;

    private Payment payment(Held held) {
        return shop.money(held).payments().getFirst();
    }

    private Answer refund(Held held, Long amountMinor, boolean restock) {
        return shop.admin.post(
                "/api/admin/payments/" + payment(held).id() + "/refunds", new NewRefund(amountMinor, restock));
    }

    private void awaitRefunds(Held held, RefundState... states) {
        shop.awaitMoney(
                held,
                money -> money.refunds().stream()
                        .map(PaymentRefund::state)
                        .toList()
                        .equals(List.of(states)));
    }

    private DayComparison compareToday() {
        String today = LocalDate.now(ZoneOffset.UTC).toString();
        return shop.admin
                .post("/api/admin/payment-comparisons", new ComparisonRequest(ProviderName.STRIPE, today))
                .expect(200)
                .as(DayComparison.class);
    }

    /** The shop is shared, so its day also has the payments of other tests. */
    private static List<FindingKind> findings(DayComparison day, Held... orders) {
        List<String> ids = Stream.of(orders).map(held -> held.order().orderId()).toList();
        return day.findings().stream()
                .filter(finding -> ids.contains(String.valueOf(finding.orderId())))
                .map(DayComparison.Difference::kind)
                .toList();
    }

    /** Staff enter the payer's charge for the other order, before its notice comes. */
    private void enterByHand(Held payer, Held entered) {
        String url = payer.start();
        shop.setAttempts(payer, "due_at = " + Long.MAX_VALUE);
        stripe.pay(url);
        JsonObject byHand =
                JsonObject.of("reference", shop.charges(payer).getFirst().chargeId(), "amountMinor", 1000);
        shop.admin.post(Till.orderPath(entered.order()) + "/payments", byHand).expect(200);
    }

    @Test
    void aChargeEnteredByHandBecomesItsProvidersSoThatADisputeFindsIt() {
        TestSale sale = shop.sale(1);
        Held held = shop.hold(sale);
        stripe.notices().are(Notices.Fate.HELD);
        enterByHand(held, held);
        stripe.notices().release().await();
        shop.awaitMoney(held, money -> money.payments().getFirst().source() == PaymentSource.STRIPE);
        assertThat(shop.till.csv(sale.adminPath("/packing.csv"))).hasSize(1);

        stripe.openDispute(payment(held).reference());
        stripe.notices().release().await();

        Eventually.holds(
                () -> assertThat(shop.till.csv(sale.adminPath("/packing.csv"))).isEmpty());
        assertThat(findings(compareToday(), held)).isEmpty();
    }

    @Test
    void aChargeEnteredByHandForAnotherOrderIsNotBookedAgainByItsNoticeAndItsDisputeStopsThatOrder() {
        TestSale sale = shop.sale(2);
        Held payer = shop.hold(sale);
        Held other = shop.hold(sale);
        stripe.notices().are(Notices.Fate.HELD);
        enterByHand(payer, other);

        stripe.notices().release().await();

        assertThat(shop.awaitMoney(payer, money -> money.attempts().getFirst().state() == AttemptState.PAID)
                        .payments())
                .isEmpty();
        assertThat(shop.till.csv(sale.adminPath("/packing.csv"))).hasSize(1);

        stripe.openDispute(payment(other).reference());
        stripe.notices().release().await();

        Eventually.holds(
                () -> assertThat(shop.till.csv(sale.adminPath("/packing.csv"))).isEmpty());
    }

    @Test
    void aChargeEnteredByHandForAnotherOrderIsShownAsDifferingInEveryComparison() {
        TestSale sale = shop.sale(2);
        Held payer = shop.hold(sale);
        Held other = shop.hold(sale);
        stripe.notices().are(Notices.Fate.LOST);
        enterByHand(payer, other);

        assertThat(findings(compareToday(), payer, other)).containsExactly(FindingKind.DIFFERS);
        assertThat(findings(compareToday(), payer, other)).containsExactly(FindingKind.DIFFERS);
        assertThat(payment(other).source()).isEqualTo(PaymentSource.STAFF);
        assertThat(shop.money(payer).payments()).isEmpty();
        assertThat(shop.money(payer).attempts().getFirst().state()).isEqualTo(AttemptState.PAID);
    }

    @Test
    void aPartLeavesTheOrderPaidAndAPendingRefundCountsAgainstWhatIsLeft() {
        TestSale sale = shop.sale(1);
        Held held = shop.paid(sale);
        stripe.faults().holdRefunds(true);
        Api repeating = shop.admin.with("Idempotency-Key", Till.newReference());
        String path = "/api/admin/payments/" + payment(held).id() + "/refunds";

        String id = repeating.post(path, new NewRefund(300L, false)).expect(201).text("id");
        assertThat(repeating.post(path, new NewRefund(300L, false)).text("id")).isEqualTo(id);
        refund(held, 701L, false).expectBadField("amountMinor");
        refund(held, 0L, false).expectBadField("amountMinor");
        shop.admin
                .post("/api/admin/payments/" + payment(held).id() + "/refund", "{}")
                .expect(ErrorCode.WRONG_STATE);
        assertThat(held.payment())
                .extracting(OrderPayment::state, OrderPayment::comingBackMinor)
                .containsExactly(Progress.PAID, 300L);

        refund(held, null, true).expect(201);
        assertThat(shop.till.status(held.order())).isEqualTo(OrderStatus.REFUNDED);
        assertThat(held.payment().state()).isEqualTo(Progress.COMING_BACK);
        refund(held, 1L, false).expect(ErrorCode.WRONG_STATE);
        Eventually.get(() -> shop.charges(held).getFirst().refundPending(), pending -> pending == 1000);
        stripe.notices().are(Notices.Fate.LOST);
        stripe.finishRefunds();

        awaitRefunds(held, RefundState.SUCCEEDED, RefundState.SUCCEEDED);
        assertThat(payment(held).state()).isEqualTo(PaymentState.REFUNDED);
        assertThat(shop.charges(held).getFirst().refunds()).isEqualTo(2);
        assertThat(sale.settledBooks().available()).isEqualTo(1);
        assertThat(shop.till.statement(sale).lines().getFirst().refundedMinor()).isEqualTo(1000);
    }

    @Test
    void aRefundWhoseAnswerIsLostIsLookedUpAndNotSentTwice() {
        Held held = shop.paid(shop.sale(1));
        stripe.notices().are(Notices.Fate.LOST);
        stripe.faults().loseAnswers(1000);

        refund(held, 400L, false).expect(201);
        Eventually.get(() -> shop.charges(held).getFirst().refunds(), count -> count == 1);
        stripe.forgetIdempotencyKeys();
        stripe.faults().clear();

        awaitRefunds(held, RefundState.SUCCEEDED);
        assertThat(shop.charges(held).getFirst().refunded()).isEqualTo(400);
    }

    @Test
    void aRefundThatFailsAfterwardsIsOwedAgainUntilAnotherMakesItGood() {
        TestSale sale = shop.sale(1);
        Held held = shop.paid(sale);
        refund(held, null, false).expect(201);
        awaitRefunds(held, RefundState.SUCCEEDED);

        stripe.failRefund(payment(held).reference());
        awaitRefunds(held, RefundState.FAILED);
        assertThat(shop.till.payments(sale, "owed")).hasSize(1);
        assertThat(held.payment().comingBackMinor()).isEqualTo(1000);
        assertThat(shop.admin
                        .get("/api/admin/refunds?state=failed")
                        .page(PaymentRefund.class)
                        .items()
                        .getFirst()
                        .owedMinor())
                .isEqualTo(1000);

        refund(held, null, false).expect(201);
        awaitRefunds(held, RefundState.FAILED, RefundState.SUCCEEDED);
        assertThat(shop.money(held).refunds()).allMatch(refund -> refund.owedMinor() == 0);
        assertThat(shop.till.statement(sale).lines().getFirst().refundedMinor()).isEqualTo(1000);
    }

    @Test
    void refundsMadeAtTheProviderShowUpInAnyOrderAndRecordingOneNeedsItsWord() {
        Held held = shop.paid(shop.sale(1));
        shop.admin.post(Till.orderPath(held.order()) + "/refund", "{}").expect(ErrorCode.WRONG_STATE);
        stripe.notices().are(Notices.Fate.HELD);

        stripe.refundFromDashboard(payment(held).reference(), 250);
        stripe.refundFromDashboard(payment(held).reference(), 750);
        stripe.notices().releaseReversed().await();

        awaitRefunds(held, RefundState.SUCCEEDED, RefundState.SUCCEEDED);
        assertThat(shop.money(held).refunds()).allMatch(refund -> refund.origin() == RefundOrigin.PROVIDER);
        assertThat(shop.till.status(held.order())).isEqualTo(OrderStatus.REFUNDED);
        assertThat(held.payment().refundedMinor()).isEqualTo(1000);
    }

    @Test
    void aDisputeBlocksRefundsAndPackingUntilItIsWon() {
        TestSale sale = shop.sale(1);
        Held held = shop.paid(sale);

        stripe.openDispute(payment(held).reference());
        shop.awaitNotices();
        assertThat(shop.admin
                        .get("/api/admin/disputes")
                        .page(Dispute.class)
                        .items()
                        .getFirst())
                .extracting(Dispute::orderId, Dispute::state)
                .containsExactly(held.order().orderId(), DisputeState.OPEN);
        refund(held, 100L, false).expect(ErrorCode.WRONG_STATE);
        assertThat(shop.till.csv(sale.adminPath("/packing.csv"))).isEmpty();

        stripe.closeDispute(payment(held).reference(), true);
        shop.awaitNotices();
        assertThat(shop.till.csv(sale.adminPath("/packing.csv"))).hasSize(1);
        refund(held, 100L, false).expect(201);
    }

    @Test
    void callingOffASaleClosesItsHoldsAndGivesEveryPaymentBack() {
        TestSale sale = shop.sale(4);
        Held paid = shop.paid(sale);
        Held byHand = shop.hold(sale);
        shop.till.pay(byHand.order());
        Held paying = shop.hold(sale);
        String url = paying.start();
        Held unnoticed = shop.hold(sale);
        stripe.notices().are(Notices.Fate.LOST);
        stripe.pay(unnoticed.start());
        shop.admin.post(sale.adminPath("/refunds"), new Refund(true)).expect(ErrorCode.WRONG_STATE);
        shop.admin.post(sale.adminPath("/end")).expect(200);

        SaleRefund begun = shop.admin
                .post(sale.adminPath("/refunds"), new Refund(true))
                .expect(202)
                .as(SaleRefund.class);

        assertThat(begun.holds() + begun.refunds()).isEqualTo(3);
        assertThat(begun.leftToStaff()).isEqualTo(1);
        for (Held held : List.of(paid, unnoticed)) {
            awaitRefunds(held, RefundState.SUCCEEDED);
            assertThat(shop.charges(held).getFirst().refunded()).isEqualTo(1000);
        }
        assertThat(shop.till.status(paying.order())).isEqualTo(OrderStatus.CANCELLED);
        assertThat(stripe.pay(url)).isFalse();
        assertThat(shop.till.payments(sale, "owed"))
                .extracting(Payment::orderId)
                .containsExactly(byHand.order().orderId());
        assertThat(sale.settledBooks().returned()).isEqualTo(4);
        shop.admin
                .post("/api/admin/payments/" + payment(byHand).id() + "/refund", "{}")
                .expect(200);
        assertThat(shop.till.statement(sale).lines().getFirst().refundedMinor()).isEqualTo(3000);
    }

    @Test
    void callingOffReachesEveryHoldOfASaleThatTakesSeveralSteps() {
        TestSale sale = shop.sale(2500);
        shop.till.holdMany(sale, 2500);
        shop.admin.post(sale.adminPath("/end")).expect(200);

        shop.admin.post(sale.adminPath("/refunds"), new Refund(true)).expect(202);

        assertThat(Eventually.get(sale::audit, books -> books.held() == 0).returned())
                .isEqualTo(2500);
    }

    @Test
    void theComparisonRecordsWhatWasMissedAndShowsWhatItCannotExplain() {
        shop.settleRefunds();
        TestSale sale = shop.sale(3);
        Held refunded = shop.paid(sale);
        Held unlisted = shop.paid(sale);
        int unexplainedBefore = compareToday().unexplained();
        Held missed = shop.hold(sale);
        String url = missed.start();
        shop.setAttempts(missed, "due_at = due_at + 3600000");
        stripe.notices().are(Notices.Fate.LOST);
        stripe.pay(url);
        stripe.refundFromDashboard(payment(refunded).reference(), 100);
        stripe.foreignPayment(700, "EUR");
        shop.node
                .database()
                .update(
                        "INSERT INTO payments SELECT sale_id, serial, id + 1, CONCAT(reference, 'x'), rehearsal, 'refunded', 'second', amount_minor, 0, 0,"
                                + " currency, source, received_at, received_at, 0, amount_minor FROM payments WHERE reference = ?",
                        payment(unlisted).reference());

        DayComparison first = compareToday();

        assertThat(first.findings())
                .extracting(DayComparison.Difference::kind, DayComparison.Difference::orderId)
                .contains(
                        tuple(FindingKind.MISSED_PAYMENT, missed.order().orderId()),
                        tuple(FindingKind.MISSED_REFUND, refunded.order().orderId()),
                        tuple(FindingKind.PAYMENT_NOT_LISTED, unlisted.order().orderId()));
        assertThat(shop.till.status(missed.order())).isEqualTo(OrderStatus.PAID);
        assertThat(payment(refunded).refundedMinor()).isEqualTo(100);
        DayComparison again = compareToday();
        assertThat(findings(again, refunded, unlisted, missed)).containsExactly(FindingKind.PAYMENT_NOT_LISTED);
        assertThat(again)
                .extracting(DayComparison::recorded, DayComparison::unexplained)
                .containsExactly(0, unexplainedBefore + 1);
        assertThat(shop.admin
                        .get("/api/admin/payment-comparisons")
                        .page(DayComparison.class)
                        .items())
                .containsExactly(again);
        shop.admin
                .post("/api/admin/payment-comparisons", new ComparisonRequest(ProviderName.STRIPE, "2031-02-30"))
                .expectBadField("day");
    }
}
