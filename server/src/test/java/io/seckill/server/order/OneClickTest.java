package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.sale.Allowance;
import io.seckill.model.sale.Campaign;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.stock.StockView;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One click is at most one order, at the price that was shown, and a page in doubt can ask. */
class OneClickTest {
    private final TestNode node = TestNode.shared();
    private final Api shopper = node.shopper();

    private Answer click(TestSale sale, String key) {
        return Eventually.get(() -> sale.buy(shopper.with("Idempotency-Key", key)), answer -> answer.status() != 503);
    }

    private Answer cancel(TestSale sale, String orderId, String query) {
        return shopper.post(sale.orderPath(orderId) + "/cancel" + query);
    }

    private Answer myOrder(TestSale sale, Api who, String query) {
        return Eventually.get(
                () -> who.get("/api/sales/" + sale.id() + "/my-order" + query), answer -> answer.status() != 503);
    }

    private Allowance allowance(TestSale sale) {
        return shopper.get("/api/sales/" + sale.id() + "/my-allowance")
                .expect(200)
                .as(Allowance.class);
    }

    @Test
    void aRepeatGetsItsOwnOrderAfterItEndedAfterARebuildAndAfterTheSale() {
        TestSale sale = node.sale(5);
        String first = click(sale, "first").expect(202).text("orderId");
        cancel(sale, first, "").expect(200);
        Purchase ended = new Purchase(first, OrderStatus.CANCELLED);
        assertThat(click(sale, "first").expect(200).as(Purchase.class)).isEqualTo(ended);

        String second = click(sale, "second").expect(202).text("orderId");
        node.parts().keeper().rebuild(sale.number());
        assertThat(click(sale, "first").expect(200).as(Purchase.class)).isEqualTo(ended);
        cancel(sale, second, "").expect(200);
        assertThat(click(sale, "second").expect(200).text("orderId")).isEqualTo(second);

        node.admin().post(sale.adminPath("/end")).expect(200);
        assertThat(click(sale, "first").expect(200).as(Purchase.class)).isEqualTo(ended);
        click(sale, "third").expect(ErrorCode.ENDED);
        assertThat(myOrder(sale, shopper, "").expect(200).text("orderId")).isEqualTo(second);
        assertThat(sale.settledBooks().held()).isZero();
    }

    @Test
    void racingRepeatsMakeOneOrderAndAKeyIsItsShoppersOwn() {
        TestSale sale = node.sale(50);
        Api clicking = shopper.with("Idempotency-Key", "click");
        List<CompletableFuture<Answer>> calls = Stream.generate(
                        () -> clicking.sendAsync("POST", sale.buyPath(shopper), null))
                .limit(10)
                .toList();

        assertThat(calls.stream().map(call -> call.join().text("orderId")).distinct())
                .hasSize(1)
                .doesNotContainNull();
        sale.buy(node.shopper().with("Idempotency-Key", "click")).expect(202);
        sale.buy(shopper.with("Idempotency-Key", "k".repeat(256))).expectBadField("Idempotency-Key");
        assertThat(sale.settledBooks().held()).isEqualTo(2);
    }

    @Test
    void anEndedOrderIsFoundInASoldOutSaleWhoseGateWasRebuilt() {
        TestSale sale = node.sale(1);
        String orderId = click(sale, "click").expect(202).text("orderId");
        cancel(sale, orderId, "").expect(200);
        sale.hold(node.shopper(), 1);
        node.parts().keeper().rebuild(sale.number());
        StockView view = node.parts().offers().get(sale.number()).stock();
        Eventually.get(() -> sale.buy(node.shopper()).code(), "sold_out"::equals);
        Eventually.get(() -> view.soldOutFor(7, System.nanoTime()), leased -> leased);

        assertThat(click(sale, "click").expect(200).text("status")).isEqualTo("cancelled");
        assertThat(myOrder(sale, shopper, "").expect(200).text("status")).isEqualTo("cancelled");
        myOrder(sale, node.shopper(), "").expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void oneCallFindsAnOrderInAnySizeAndTheAllowanceSaysWhatIsLeft() {
        JsonObject small =
                node.terms(5).put("option", "S").put("maxQuantity", 2).put("maxLapsedHolds", 1);
        JsonObject large = small.copy().put("option", "L").put("productId", node.product(5));
        List<TestSale> sizes = node
                .admin()
                .post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Shirt", "kind", "sizes", "sales", JsonArray.of(small, large)))
                .expect(201)
                .as(Campaign.class)
                .sales()
                .stream()
                .map(size -> new TestSale(node, size.id()))
                .toList();
        String orderId = sizes.getLast().hold(shopper, 2).orderId();

        myOrder(sizes.getFirst(), shopper, "").expect(ErrorCode.NOT_FOUND);
        myOrder(sizes.getFirst(), node.shopper(), "?sizes=true").expect(ErrorCode.NOT_FOUND);
        assertThat(myOrder(sizes.getFirst(), shopper, "?sizes=true&wait=5")
                        .expect(200)
                        .text("orderId"))
                .isEqualTo(orderId);
        assertThat(sizes)
                .extracting(size -> allowance(size).obstacle())
                .containsExactly(Allowance.Obstacle.CAMPAIGN_LIMIT, Allowance.Obstacle.HAS_ORDER);

        cancel(sizes.getLast(), orderId, "?status=waitlisted").expect(ErrorCode.WRONG_STATE);
        cancel(sizes.getLast(), orderId, "?status=held").expect(200);
        assertThat(sizes)
                .extracting(this::allowance)
                .containsExactly(new Allowance(2, null), new Allowance(0, Allowance.Obstacle.LAPSES));
    }
}
