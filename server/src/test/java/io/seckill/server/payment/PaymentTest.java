package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentOutcome;
import io.seckill.model.payment.Receipt;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.OrderStep;
import io.seckill.model.report.Statement;
import io.seckill.model.report.StatementLine;
import io.seckill.model.staff.LogEntry;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class PaymentTest {
    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);

    @Test
    void anOrderChargedTwiceStaysPaidWhenTheEarlierChargeIsRefunded() {
        TestSale sale = node.sale(1);
        Order order = sale.hold(node.shopper(), 1);
        String earlier = "/api/admin/payments/" + till.pay(order).paymentId() + "/refund";
        String later = till.pay(order).paymentId();

        node.admin().post(earlier, "{}").expect(200);
        node.admin().post(earlier, "{}").expect(200);

        assertThat(till.status(order)).isEqualTo(OrderStatus.PAID);
        assertThat(till.payments(sale, "owed")).isEmpty();
        assertThat(till.statement(sale).lines().getFirst().keptMinor()).isEqualTo(1000);
        assertThat(node.admin()
                        .post(Till.orderPath(order) + "/refund", "{}")
                        .expect(200)
                        .text("id"))
                .isEqualTo(later);
        assertThat(till.status(order)).isEqualTo(OrderStatus.REFUNDED);
    }

    @Test
    void theChangeLogKnowsTheCurrencyOfAPaymentThatNamedNone() {
        Order order = node.sale(1).hold(node.shopper(), 1);

        till.pay(order.orderId(), JsonObject.of("reference", Till.newReference(), "amountMinor", 1000))
                .expect(200);

        Eventually.get(
                () ->
                        node
                                .admin()
                                .get("/api/admin/change-log?about=" + order.orderId())
                                .page(LogEntry.class)
                                .items()
                                .stream()
                                .flatMap(entry -> entry.changes().stream())
                                .toList(),
                changes -> changes.contains(new LogEntry.FieldChange("", "amountMinor", null, "1000", "EUR")));
    }

    @Test
    void aPaymentPaysItsOrderWithShippingAndTaxBesideTheGoods() {
        TestSale sale = node.sale(node.terms(5).put("maxQuantity", 2));
        Api shopper = node.shopper();
        Order order = sale.hold(shopper, 2);

        Receipt receipt = till.pay(
                        order.orderId(),
                        JsonObject.of(
                                "reference",
                                Till.newReference(),
                                "amountMinor",
                                2000,
                                "shippingMinor",
                                490,
                                "taxMinor",
                                380,
                                "currency",
                                "eur"))
                .expect(200)
                .as(Receipt.class);

        assertThat(receipt.outcome()).isEqualTo(PaymentOutcome.PAID);
        assertThat(sale.result(shopper, order.orderId()).status()).isEqualTo(OrderStatus.PAID);
        assertThat(sale.settledBooks().paid()).isEqualTo(2);
        assertThat(till.statement(sale))
                .isEqualTo(new Statement(
                        List.of(new StatementLine("EUR", 1, 2870, 2870, 0, 0, 2000, 490, 380)), 1, 2, 0, true));
        till.admin().post(Till.orderPath(order) + "/cancel").expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void aReferenceNamesOnePayment() {
        TestSale sale = node.sale(5);
        Order order = sale.hold(node.shopper(), 1);
        Order other = node.sale(1).hold(node.shopper(), 1);
        String reference = Till.newReference();
        JsonObject payment = JsonObject.of("reference", reference, "amountMinor", 1000);
        String first = till.pay(order.orderId(), payment).expect(200).text();

        assertThat(till.pay(
                                order.orderId(),
                                payment.copy()
                                        .put("reference", " " + reference + " ")
                                        .put("currency", "EUR"))
                        .text())
                .isEqualTo(first);
        for (String field : List.of("amountMinor", "shippingMinor", "taxMinor")) {
            till.pay(order.orderId(), payment.copy().put(field, 7)).expect(ErrorCode.REFERENCE_REUSED);
        }
        till.pay(other.orderId(), payment).expect(ErrorCode.REFERENCE_REUSED);
        assertThat(till.status(other)).isEqualTo(OrderStatus.HELD);
        assertThat(till.pay(other.orderId(), payment.copy().put("reference", reference.toUpperCase(Locale.ROOT)))
                        .text("outcome"))
                .isEqualTo("paid");

        till.admin().post(Till.orderPath(order) + "/refund").expect(200);
        assertThat(till.pay(order.orderId(), payment).text()).isEqualTo(first);
        assertThat(till.detail(order).payments()).hasSize(1);
    }

    @Test
    void aPaymentThatComesAfterAnotherShopperTookTheUnitIsOwedBack() {
        TestSale sale = node.sale(1);
        Order ofA = sale.hold(node.shopper(), 1);
        till.lapse(ofA);
        Order ofB = sale.hold(node.shopper(), 1);

        Receipt late = till.pay(ofA);

        assertThat(late).isEqualTo(new Receipt(PaymentOutcome.REFUND_DUE, late.paymentId(), OwedReason.LATE, "EUR"));
        assertThat(till.status(ofA)).isEqualTo(OrderStatus.EXPIRED);
        assertThat(till.pay(ofB).outcome()).isEqualTo(PaymentOutcome.PAID);
        assertThat(till.payments(sale, "owed")).extracting(Payment::orderId).containsExactly(ofA.orderId());

        String refund = "/api/admin/payments/" + late.paymentId() + "/refund";
        till.admin().post(refund, new Refund(true)).expect(ErrorCode.WRONG_STATE);
        Payment made = till.admin().post(refund).expect(200).as(Payment.class);
        assertThat(till.admin().post(refund).as(Payment.class)).isEqualTo(made);
        assertThat(till.payments(sale, "owed")).isEmpty();
        assertThat(till.status(ofB)).isEqualTo(OrderStatus.PAID);
        assertThat(sale.settledBooks().paid()).isEqualTo(1);
        assertThat(till.statement(sale).lines())
                .containsExactly(new StatementLine("EUR", 2, 2000, 1000, 1000, 0, 1000, 0, 0));
    }

    @Test
    void aWrongOrSecondPaymentIsOwedAndLeavesTheOrderAlone() {
        TestSale sale = node.sale(1);
        Order order = sale.hold(node.shopper(), 1);

        assertThat(till.pay(order, 999).reason()).isEqualTo(OwedReason.WRONG_AMOUNT);
        assertThat(till.pay(
                                order.orderId(),
                                JsonObject.of("reference", Till.newReference(), "amountMinor", 1000, "currency", "JPY"))
                        .text("reason"))
                .isEqualTo("wrong_currency");
        assertThat(till.status(order)).isEqualTo(OrderStatus.HELD);
        assertThat(till.pay(order).outcome()).isEqualTo(PaymentOutcome.PAID);
        Receipt second = till.pay(order);
        assertThat(second.reason()).isEqualTo(OwedReason.SECOND);

        till.admin()
                .post("/api/admin/payments/" + second.paymentId() + "/refund")
                .expect(200);
        assertThat(till.status(order)).isEqualTo(OrderStatus.PAID);
        assertThat(till.statement(sale).lines())
                .containsExactly(
                        new StatementLine("EUR", 3, 2999, 1000, 1000, 999, 1000, 0, 0),
                        new StatementLine("JPY", 1, 1000, 0, 0, 1000, 0, 0, 0));
    }

    @Test
    void aRefundFreesUnitsOnlyWhenToldToAndOnlyOnce() {
        TestSale sale = node.sale(2);
        Order kept = sale.hold(node.shopper(), 1);
        Api shopper = node.shopper();
        Order restocked = sale.hold(shopper, 1);
        till.admin().post(Till.orderPath(kept) + "/refund").expect(ErrorCode.WRONG_STATE);
        till.pay(kept);
        till.pay(restocked);

        till.admin().post(Till.orderPath(kept) + "/refund").expect(200);
        assertThat(sale.settledBooks().available()).isZero();
        till.admin().post(Till.orderPath(kept) + "/refund", new Refund(true)).expect(ErrorCode.WRONG_STATE);
        till.admin()
                .post(Till.orderPath(restocked) + "/refund", new Refund(true))
                .expect(200);
        till.admin()
                .post(Till.orderPath(restocked) + "/refund", new Refund(true))
                .expect(200);

        assertThat(sale.settledBooks().available()).isEqualTo(1);
        assertThat(sale.hold(shopper, 1).orderId()).isNotEqualTo(restocked.orderId());
        assertThat(till.detail(restocked).history())
                .extracting(OrderStep::step)
                .containsExactly("placed", "paid", "refunded");
        assertThat(till.statement(sale).lines().get(0).refundedMinor()).isEqualTo(2000);
    }

    @Test
    void anIdThatWasNeverIssuedIsNotFound() {
        TestSale sale = node.sale(1);
        OrderId real = OrderId.parse(sale.hold(node.shopper(), 1).orderId()).orElseThrow();
        JsonObject payment = JsonObject.of("reference", Till.newReference(), "amountMinor", 1000);

        for (String id : List.of("nonsense", "o_1_1", new OrderId(real.saleId(), real.serial() + 1).toString())) {
            till.pay(id, payment).expect(ErrorCode.NOT_FOUND);
        }
        till.pay(real.toString(), payment.copy().put("currency", "€€€")).expectBadField("currency");
        till.pay(real.toString(), payment.copy().put("amountMinor", -1)).expectBadField("amountMinor");
        assertThat(till.statement(sale).lines().get(0).payments()).isZero();
    }

    @Test
    void aRehearsalsPaymentsShowInNoRealListAndBlockNoRealReference() {
        TestSale rehearsal = new TestSale(
                node,
                till.admin()
                        .post("/api/admin/rehearsals", JsonObject.of("stock", 1, "shoppers", 1))
                        .expect(201)
                        .text("saleId"));
        Order rehearsed = rehearsal.hold(node.as(new Caller.Shopper(1, 0, rehearsal.number())), 1);
        JsonObject payment = JsonObject.of("reference", Till.newReference(), "amountMinor", rehearsed.amountMinor());

        assertThat(till.pay(rehearsed.orderId(), payment).text("outcome")).isEqualTo("paid");

        assertThat(till.admin().get("/api/admin/payments").expect(200).text()).doesNotContain(rehearsal.id());
        assertThat(till.admin().get("/api/admin/orders").expect(200).text()).doesNotContain(rehearsal.id());
        assertThat(till.csv(rehearsal.adminPath("/orders.csv")))
                .singleElement()
                .satisfies(row -> assertThat(row.get("status")).isEqualTo("paid"));
        assertThat(till.pay(node.sale(1).hold(node.shopper(), 1).orderId(), payment.put("amountMinor", 1000))
                        .text("outcome"))
                .isEqualTo("paid");
    }
}
