package io.seckill.server.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.RejectReason;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Intake;
import io.seckill.server.payment.Till;
import io.seckill.server.stock.GateCodec;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The node has no worker, so its orders stay queued. */
class QueuedOrdersTest {
    private static TestNode node;

    private final Till till = new Till(node);

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_ROLE", "api"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static String queue(TestSale sale, Api shopper) {
        return Eventually.get(() -> sale.buy(shopper), answer -> answer.status() != 503)
                .text("orderId");
    }

    private List<OrderSummary> search(String query) {
        return till.admin()
                .get("/api/admin/orders?" + query)
                .expect(200)
                .page(OrderSummary.class)
                .items();
    }

    @Test
    void aQueuedOrderIsTracedToItsShopperAndIsPaidOnceItIsStored() {
        TestSale sale = node.sale(5);
        Api shopper = node.shopper();
        String shopperId = Ids.SHOPPER.format(shopper.shopperId());
        String id = queue(sale, shopper);
        JsonObject payment = JsonObject.of("reference", Till.newReference(), "amountMinor", 1000);

        for (String query : List.of(
                "saleId=" + sale.id(),
                "status=queued&saleId=" + sale.id(),
                "shopperId=" + shopperId,
                "orderId=" + id)) {
            assertThat(search(query))
                    .extracting(OrderSummary::orderId, OrderSummary::shopperId, OrderSummary::status)
                    .containsExactly(tuple(id, shopperId, OrderStatus.QUEUED));
        }
        assertThat(till.csv(sale.adminPath("/orders.csv")))
                .extracting(row -> row.get("shopperId") + " " + row.get("status"))
                .containsExactly(shopperId + " queued");
        assertThat(till.pay(id, payment).expect(ErrorCode.ORDER_QUEUED).header("Retry-After"))
                .isNotNull();
        till.admin().post("/api/admin/orders/" + id + "/cancel").expect(ErrorCode.ORDER_QUEUED);

        // Stored and not settled, so that it is in the ledger and in the outbox at once.
        node.parts()
                .gates()
                .readOutbox(
                        sale.number(),
                        page -> Intake.store(
                                        node.parts().ledger(),
                                        page.stream().map(GateCodec::entry).toList())
                                != null);

        assertThat(search("status=queued&saleId=" + sale.id())).isEmpty();
        assertThat(search("saleId=" + sale.id()))
                .extracting(OrderSummary::status)
                .containsExactly(OrderStatus.HELD);
        assertThat(till.csv(sale.adminPath("/orders.csv"))).hasSize(1);
        assertThat(till.pay(id, payment).expect(200).text("outcome")).isEqualTo("paid");
    }

    @Test
    void aPaymentForAnOrderThatWasLostWithItsGateIsOwedBack() {
        TestSale sale = node.sale(5);
        String id = queue(sale, node.shopper());
        JsonObject payment = JsonObject.of("reference", Till.newReference(), "amountMinor", 1000);
        String gate = node.parts().gates().key(sale.number());
        node.redis().call(Command.DEL, gate, gate + ":outbox").await();

        Answer answer = Eventually.get(() -> till.pay(id, payment), each -> each.status() != 503);

        assertThat(answer.expect(200).text("outcome")).isEqualTo("refund_due");
        OrderDetail detail =
                till.admin().get("/api/admin/orders/" + id).expect(200).as(OrderDetail.class);
        assertThat(detail.order().reason()).isEqualTo(RejectReason.GATE_LOST);
        assertThat(till.statement(sale).lines().get(0).owedMinor()).isEqualTo(1000);
    }
}
