package io.seckill.server.sale;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Sale;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What can change after the start, and what it leaves alone. */
class CorrectionTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();

    private Answer correct(TestSale sale, String field, Object value) {
        return admin.send("PATCH", sale.adminPath(""), JsonObject.of(field, value));
    }

    private static long amount(TestSale sale, Api shopper, Answer bought) {
        return sale.result(shopper, bought.expect(202).text("orderId")).amountMinor();
    }

    @Test
    void ordersKeepTheirPriceAndNobodyBuysAtOneThatTheyDidNotSee() {
        TestSale sale = node.sale(node.terms(10).put("maxQuantity", 2));
        Api early = node.shopper();
        Api late = node.shopper();
        Api last = node.shopper();
        String earlyOrder = sale.hold(early, 2).orderId();

        correct(sale, "priceMinor", 1500).expect(200);
        late.post(sale.buyPath(late) + "?priceMinor=1000").expect(ErrorCode.PRICE_CHANGED);
        late.post(sale.buyPath(late) + "?priceMinor=1.5").expectBadField("priceMinor");
        Answer dearer = late.post(sale.buyPath(late) + "?quantity=2&priceMinor=1500");
        early.post(sale.buyPath(early) + "?priceMinor=1000").expect(200);
        correct(sale, "priceMinor", 1000).expect(200);
        last.post(sale.buyPath(last) + "?priceMinor=1500").expect(ErrorCode.PRICE_CHANGED);

        assertThat(amount(sale, last, last.post(sale.buyPath(last) + "?priceMinor=1000")))
                .isEqualTo(1000);
        assertThat(amount(sale, late, dearer)).isEqualTo(3000);
        assertThat(sale.result(early, earlyOrder).amountMinor()).isEqualTo(2000);
        correct(sale, "priceMinor", 700).expect(200);
        assertThat(admin.post(
                                "/api/admin/orders/" + dearer.text("orderId") + "/payments",
                                JsonObject.of("amountMinor", 3000, "reference", sale.id()))
                        .text("outcome"))
                .isEqualTo("paid");
    }

    @Test
    void aTurnOnTheWaitlistComesAtThePriceOfJoining() {
        TestSale sale = node.sale(node.terms(1).put("waitlist", true));
        Api waiter = node.shopper();
        sale.hold(node.shopper(), 1);
        correct(sale, "priceMinor", 1200).expect(200);
        String orderId = waiter.post(sale.buyPath(waiter) + "?waitlist=true&priceMinor=1200")
                .expect(202)
                .text("orderId");
        sale.settledBooks();

        correct(sale, "priceMinor", 5000).expect(200);
        admin.post(sale.adminPath("/stock"), JsonObject.of("delta", 1)).expect(200);

        assertThat(Eventually.get(() -> sale.result(waiter, orderId), order -> order.status() == OrderStatus.HELD)
                        .amountMinor())
                .isEqualTo(1200);
    }

    @Test
    void theEndTheCaptchaAndTheWindowCanChangeAndNothingElse() {
        TestSale sale = node.sale(node.terms(5).put("waitlist", true));
        node.database().update("UPDATE sales SET starts_at = starts_at - 3600000 WHERE id = ?", sale.number());
        Api early = node.shopper();
        Order before = sale.hold(early, 1);
        Instant end = sale.read().endsAt().plusSeconds(7200);

        correct(sale, "maxQuantity", 2).expect(ErrorCode.WRONG_STATE);
        correct(sale, "endsAt", Instant.now().minusSeconds(1).toString()).expectBadField("endsAt");
        correct(sale, "paymentWindowSeconds", null).expect(200);
        correct(sale, "captcha", "pow").expect(200);
        Sale corrected = correct(sale, "endsAt", end.toString()).expect(200).as(Sale.class);

        assertThat(List.of(corrected.endsAt(), corrected.waitlistEndsAt())).containsOnly(end);
        assertThat(sale.result(early, before.orderId()).expiresAt()).isEqualTo(before.expiresAt());
        assertThat(sale.hold(node.shopper(), 1).expiresAt()).isNull();
        Eventually.holds(() ->
                node.shopper().post("/api/sales/" + sale.id() + "/path", "{}").expect(ErrorCode.CAPTCHA_FAILED));
        admin.post(sale.adminPath("/end")).expect(200);
        correct(sale, "priceMinor", 1).expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void aDrawCannotBeKeptOpenUntilItsOutsideValueIsKnown() {
        TestSale sale = node.sale(node.terms(5).put("allocation", "draw").put("outsideSource", "Tonight's lottery"));
        Instant end = sale.read().endsAt();

        correct(sale, "endsAt", end.plusSeconds(1).toString()).expect(ErrorCode.WRONG_STATE);
        correct(sale, "endsAt", end.minusSeconds(1).toString()).expect(200);
    }
}
