package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.seckill.model.ErrorCode;
import io.seckill.model.draw.LineStage;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.order.EntryChange;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A fair start until its start. */
class LobbyTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final Api shopper = node.shopper();

    private List<TestSale> campaign(JsonObject campaign, JsonObject terms, String field, Object... values) {
        List<JsonObject> sales =
                Stream.of(values).map(value -> terms.copy().put(field, value)).toList();
        return admin
                .post("/api/admin/campaigns", campaign.put("name", "Shoes").put("sales", sales))
                .expect(201)
                .as(Campaign.class)
                .sales()
                .stream()
                .map(sale -> new TestSale(node, sale.id()))
                .toList();
    }

    private Answer change(TestSale sale, String orderId, TestSale to, int quantity) {
        return shopper.send("PUT", sale.orderPath(orderId) + "/entry", new EntryChange(to.id(), quantity));
    }

    private Order myOrder(TestSale sale) {
        return shopper.get("/api/sales/" + sale.id() + "/my-order?sizes=true&wait=10")
                .expect(200)
                .as(Order.class);
    }

    @Test
    void aShopperHasOneEntryAcrossTheSizesAndCanChangeItUntilTheStart() {
        List<TestSale> sizes =
                campaign(JsonObject.of("kind", "sizes"), node.fairStart(2).put("maxQuantity", 3), "option", "S", "M");
        TestSale small = sizes.getFirst();
        TestSale medium = sizes.getLast();
        String first = small.buy(shopper).expect(202).text("orderId");
        medium.buy(shopper).expect(ErrorCode.LIMIT_REACHED);
        assertThat(myOrder(medium).orderId()).isEqualTo(first);
        change(small, first, medium, 4).expect(ErrorCode.LIMIT_REACHED);
        change(small, first, medium, 3).expect(ErrorCode.NOT_ENOUGH_STOCK);
        change(small, first, node.sale(node.fairStart(1)), 1).expectBadField("saleId");

        Order second = change(small, first, medium, 2).expect(200).as(Order.class);

        assertThat(second)
                .extracting(Order::saleId, Order::quantity, Order::status)
                .containsExactly(medium.id(), 2, OrderStatus.ENTERED);
        assertThat(change(small, first, medium, 2).expect(200).as(Order.class))
                .isEqualTo(second)
                .isEqualTo(myOrder(small));
        change(small, first, small, 1).expect(ErrorCode.WRONG_STATE);
        assertThat(small.result(shopper, first).status()).isEqualTo(OrderStatus.CANCELLED);
        String third = change(medium, second.orderId(), medium, 1).expect(200).text("orderId");
        small.buy(shopper).expect(ErrorCode.LIMIT_REACHED);
        assertThat(admin.get(small.adminPath("/line")).as(LineStatus.class).sizes())
                .extracting(size -> size.counts().lobby())
                .containsExactly(0L, 1L);

        small.start();

        change(medium, third, small, 1).expect(ErrorCode.WRONG_STATE);
        Eventually.holds(() -> assertThat(myOrder(small))
                .extracting(Order::orderId, Order::status)
                .containsExactly(third, OrderStatus.HELD));
        assertThat(small.line(line -> line.stage() == LineStage.SERVING).quantiles())
                .isEmpty();
        sizes.forEach(TestSale::settledBooks);
    }

    @Test
    void theLobbyOpensFifteenMinutesAheadOrNowAndSizesShareIt() {
        assertThat(node.sale(node.fairStart(1)).read().lobbyOpensAt())
                .isCloseTo(Instant.now(), within(Duration.ofSeconds(30)));
        Instant start = Instant.now().plusSeconds(3000).truncatedTo(ChronoUnit.SECONDS);
        List<TestSale> sizes = campaign(
                JsonObject.of("kind", "sizes"),
                node.fairStart(1).put("startsAt", start.toString()),
                "option",
                "S",
                "M");
        TestSale other = sizes.getLast();
        assertThat(other.read())
                .extracting(Sale::state, Sale::lobbyOpensAt, Sale::claimSeconds, Sale::waitlistEndsAt)
                .containsExactly(
                        SaleState.SCHEDULED,
                        start.minusSeconds(900),
                        90,
                        other.read().endsAt());
        shopper.get("/api/sales/" + other.id() + "/captcha").expect(ErrorCode.NOT_OPEN);
        assertThat(other.line(_ -> true).stage()).isEqualTo(LineStage.LOBBY);
        String path = sizes.getFirst().adminPath("");

        admin.send("PATCH", path, JsonObject.of("allocation", "first_come")).expect(200);
        assertThat(other.read().allocation()).isEqualTo(Allocation.FIRST_COME);
        node.anonymous().get("/api/sales/" + other.id() + "/line").expect(ErrorCode.NOT_FOUND);
        admin.send(
                        "PATCH",
                        path,
                        JsonObject.of(
                                "allocation",
                                "fair_start",
                                "claimSeconds",
                                30,
                                "lobbyOpensAt",
                                start.minusSeconds(3600).toString()))
                .expect(200);

        assertThat(other.read()).extracting(Sale::state, Sale::claimSeconds).containsExactly(SaleState.LOBBY, 30);
        other.buy(shopper).expect(202);
        admin.send("PATCH", path, JsonObject.of("allocation", "draw")).expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void termsThatDoNotFitAreRefusedByName() {
        Map.of(
                        "claimSeconds",
                        node.terms(1).put("claimSeconds", 30),
                        "lobbyOpensAt",
                        node.fairStart(1)
                                .put(
                                        "lobbyOpensAt",
                                        Instant.now().plusSeconds(3000).toString()),
                        "outsideSource",
                        node.fairStart(1).put("outsideSource", "A die"))
                .forEach((field, terms) -> admin.post("/api/admin/sales", terms).expectBadField(field));
        admin.post("/api/admin/sales", node.fairStart(1).put("claimSeconds", 1)).expectBadField("claimSeconds");
    }

    @Test
    void theLobbyAsksForTheAccessCodeAndCanBeLeft() {
        TestSale sale = node.sale(node.fairStart(1).put("access", JsonObject.of("codes", List.of("Friends"))));
        String path = "/api/sales/" + sale.id() + "/path";
        shopper.post(path, "{}").expect(ErrorCode.ACCESS_REQUIRED);
        String hidden =
                shopper.post(path + "?accessCode=friends", "{}").expect(200).text("path");
        String entry = shopper.post("/api/sales/" + sale.id() + "/buy/" + hidden)
                .expect(202)
                .text("orderId");

        shopper.post(sale.orderPath(entry) + "/cancel").expect(200);

        assertThat(admin.get(sale.adminPath("/line"))
                        .as(LineStatus.class)
                        .of(sale.id())
                        .counts()
                        .lobby())
                .isZero();
    }

    @Test
    void anEntryCountsInTheSlotToWhichItsSaleIsMoved() {
        Instant start = Instant.now().plusSeconds(600).truncatedTo(ChronoUnit.SECONDS);
        List<TestSale> slots = campaign(
                JsonObject.of("slotLimit", 1),
                node.fairStart(1),
                "startsAt",
                start.toString(),
                start.plusSeconds(60).toString());
        slots.getFirst().buy(shopper).expect(202);

        admin.send(
                        "PATCH",
                        slots.getFirst().adminPath(""),
                        JsonObject.of("startsAt", start.plusSeconds(60).toString()))
                .expect(200);

        Eventually.get(() -> slots.getLast().buy(shopper), answer -> answer.status() != 503)
                .expect(ErrorCode.LIMIT_REACHED);
    }
}
