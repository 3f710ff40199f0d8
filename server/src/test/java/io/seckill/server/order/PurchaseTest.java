package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.sale.Audit;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.stock.StockView;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class PurchaseTest {
    private final TestNode node = TestNode.shared();

    private record Reply(int status, JsonObject body) {}

    /** Every request is written before any answer is awaited. */
    private List<Reply> atOnce(Vertx vertx, TestSale sale, List<Api> shoppers) {
        HttpClient client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(200));
        List<Future<Reply>> replies = shoppers.stream()
                .map(shopper -> client.request(
                                HttpMethod.POST, node.url().getPort(), "127.0.0.1", sale.buyPath(shopper))
                        .compose(request -> request.putHeader("Authorization", "Bearer " + shopper.token())
                                .putHeader("X-Forwarded-For", shopper.address())
                                .send()
                                .compose(response -> response.body()
                                        .map(body -> new Reply(response.statusCode(), body.toJsonObject())))))
                .toList();
        List<Reply> answered = new ArrayList<>();
        for (int i = 0; i < replies.size(); i++) {
            Reply reply = replies.get(i).await();
            if (reply.status == 503) {
                // A busy machine may shed load, and a client is told to repeat.
                Api shopper = shoppers.get(i);
                Answer again = Eventually.get(() -> sale.buy(shopper), answer -> answer.status() != 503);
                reply = new Reply(again.status(), again.json());
            }
            answered.add(reply);
        }
        client.close().await();
        return answered;
    }

    @Test
    void tenUnitsAndTwoThousandShoppersGiveTenOrders(Vertx vertx) {
        TestSale sale = node.sale(10);

        List<Reply> replies =
                atOnce(vertx, sale, Stream.generate(node::shopper).limit(2000).toList());

        assertThat(replies).filteredOn(reply -> reply.status == 202).hasSize(10);
        assertThat(replies)
                .filteredOn(reply -> "sold_out".equals(reply.body.getString("code")))
                .hasSize(1990);
        assertThat(sale.settledBooks()).isEqualTo(new Audit(10, 0, 0, 10, 0, 0, true, List.of(), true));
        assertThat(node.database()
                        .<Long>call(sql -> sql.number("SELECT COUNT(*) FROM orders WHERE sale_id = ?", sale.number())))
                .isEqualTo(10);
    }

    @Test
    void twoHundredClicksTakeOneUnitAndNameOneOrder(Vertx vertx) {
        TestSale sale = node.sale(50);

        List<Reply> replies = atOnce(vertx, sale, Collections.nCopies(200, node.shopper()));

        assertThat(replies).filteredOn(reply -> reply.status == 202).hasSize(1);
        assertThat(replies).filteredOn(reply -> reply.status == 200).hasSize(199);
        assertThat(replies.stream()
                        .map(reply -> reply.body.getString("orderId"))
                        .distinct())
                .hasSize(1);
        assertThat(sale.settledBooks().held()).isEqualTo(1);
    }

    @Test
    void ofTwoWhoWantBothLastUnitsOneWins() {
        TestSale sale = node.sale(node.terms(2).put("maxQuantity", 2));

        List<CompletableFuture<Answer>> answers = Stream.of(node.shopper(), node.shopper())
                .map(shopper -> shopper.sendAsync("POST", sale.buyPath(shopper) + "?quantity=2", null))
                .toList();

        assertThat(answers.stream().map(answer -> answer.join().status())).containsExactlyInAnyOrder(202, 409);
        assertThat(sale.settledBooks().held()).isEqualTo(2);
    }

    @Test
    void quantitiesAreHeldToTheLimitAndTheStock() {
        TestSale sale = node.sale(node.terms(4).put("maxQuantity", 3));
        Api first = node.shopper();

        sale.buy(first, 0).expectBadField("quantity");
        sale.buy(first, 4).expect(ErrorCode.LIMIT_REACHED);
        sale.buy(first, 257).expect(ErrorCode.LIMIT_REACHED);
        Order order = sale.hold(first, 3);
        sale.buy(node.shopper(), 2).expect(ErrorCode.NOT_ENOUGH_STOCK);

        assertThat(order.amountMinor()).isEqualTo(3000);
        assertThat(sale.buy(first, 99).expect(200).text("orderId")).isEqualTo(order.orderId());
    }

    @Test
    void attemptsBeforeTheStartAndAfterTheEndLeaveTheStockAlone() {
        TestSale early = node.sale(
                node.terms(5).put("startsAt", Instant.now().plusSeconds(300).toString()));
        TestSale late = node.sale(5);
        node.database().update("UPDATE sales SET ends_at = starts_at + 1 WHERE id = ?", late.number());
        Eventually.holds(() -> assertThat(late.audit().returned()).isEqualTo(5));

        early.buy(node.shopper()).expect(ErrorCode.NOT_OPEN);
        late.buy(node.shopper()).expect(ErrorCode.ENDED);

        assertThat(early.settledBooks().available()).isEqualTo(5);
        assertThat(late.settledBooks()).isEqualTo(new Audit(5, 0, 0, 0, 0, 5, true, List.of(), false));
    }

    @Test
    void aWinnerGetsTheOrderBackAfterSellOutPauseAndEnd() {
        TestSale sale = node.sale(1);
        Api winner = node.shopper();
        Purchase purchase = new Purchase(sale.hold(winner, 1).orderId(), OrderStatus.HELD);
        StockView view = node.parts().offers().get(sale.number()).stock();
        Eventually.holds(
                () -> assertThat(view.soldOutFor(Ids.next(), System.nanoTime())).isTrue());

        sale.buy(node.shopper()).expect(ErrorCode.SOLD_OUT);
        Eventually.holds(() ->
                assertThat(sale.buy(winner).expect(200).as(Purchase.class)).isEqualTo(purchase));
        for (String action : List.of("/pause", "/end")) {
            node.admin().post(sale.adminPath(action)).expect(200);
            assertThat(sale.buy(winner).expect(200).as(Purchase.class)).isEqualTo(purchase);
        }
    }

    @Test
    void aPathIsUselessToAnotherShopperOrForAnotherSale() {
        TestSale sale = node.sale(5);
        TestSale other = node.sale(5);
        Api shopper = node.shopper();
        String path = sale.buyPath(shopper);

        node.shopper().post(path).expect(ErrorCode.BAD_PATH);
        shopper.post(path.replace(sale.id(), other.id())).expect(ErrorCode.BAD_PATH);
        shopper.post(path.substring(0, path.length() - 2) + "==").expect(ErrorCode.BAD_PATH);
        node.anonymous().post(path).expect(ErrorCode.UNAUTHENTICATED);
        node.admin().post(path).expect(ErrorCode.UNAUTHENTICATED);

        shopper.post(path).expect(202);
    }

    @Test
    void anOrderIsHiddenFromOtherShoppers() {
        TestSale sale = node.sale(5);
        Api owner = node.shopper();
        String orderId = sale.hold(owner, 1).orderId();

        node.shopper().get(sale.orderPath(orderId)).expect(ErrorCode.NOT_FOUND);
        node.shopper().post(sale.orderPath(orderId) + "/cancel").expect(ErrorCode.NOT_FOUND);
        owner.get(sale.orderPath(new OrderId(
                                sale.number(),
                                OrderId.parse(orderId).orElseThrow().serial() + 1)
                        .toString()))
                .expect(ErrorCode.NOT_FOUND);
        assertThat(owner.get("/api/orders").page(Order.class).items())
                .extracting(Order::orderId)
                .containsExactly(orderId);
    }

    @Test
    void aCancelledUnitCanBeBoughtAgainUntilTooManyHoldsHaveLapsed() {
        TestSale sale = node.sale(node.terms(1).put("maxLapsedHolds", 2));
        Api shopper = node.shopper();

        for (int lapse = 0; lapse < 2; lapse++) {
            String cancel = sale.orderPath(sale.hold(shopper, 1).orderId()) + "/cancel";
            assertThat(shopper.post(cancel).expect(200).text("status")).isEqualTo("cancelled");
            assertThat(shopper.post(cancel).expect(200).text("status")).isEqualTo("cancelled");
        }

        Eventually.holds(() -> sale.buy(shopper).expect(ErrorCode.LIMIT_REACHED));
        sale.hold(node.shopper(), 1);
        assertThat(sale.settledBooks()).isEqualTo(new Audit(1, 0, 0, 1, 0, 0, true, List.of(), true));
        assertThat(shopper.get("/api/orders?limit=1").page(Order.class).next()).isNotNull();
    }

    @Test
    void anUnpaidHoldExpiresAndItsUnitGoesBackOnSale() {
        TestSale sale = node.sale(node.terms(1).put("paymentWindowSeconds", 5));
        Api idler = node.shopper();
        String orderId = sale.hold(idler, 1).orderId();

        Eventually.holds(() -> assertThat(sale.result(idler, orderId).status()).isEqualTo(OrderStatus.EXPIRED));

        assertThat(sale.settledBooks().available()).isEqualTo(1);
        assertThat(sale.hold(idler, 1).orderId()).isNotEqualTo(orderId);
    }
}
