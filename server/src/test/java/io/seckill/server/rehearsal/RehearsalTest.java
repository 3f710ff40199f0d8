package io.seckill.server.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.RehearsalTally;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RehearsalTest {
    private static final String REHEARSALS = "/api/admin/rehearsals";

    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();

    private record Buyer(Api api, String buyPath) {
        /** Repeats while the outcome is unknown, as a client must. */
        Answer buy(int quantity) {
            return Eventually.get(() -> api.post(buyPath + "?quantity=" + quantity), answer -> answer.status() != 503);
        }
    }

    private record Stage(String path, TestSale sale, List<Buyer> buyers) {}

    @ParameterizedTest
    @EnumSource
    void noPipelineOversellsOrGivesAShopperTwoOrders(Pipeline pipeline) {
        Stage stage = open(JsonObject.of("stock", 20, "shoppers", 60, "pipeline", Json.name(pipeline)));
        List<CompletableFuture<Answer>> clicks = new ArrayList<>();
        for (Buyer buyer : stage.buyers) {
            clicks.add(buyer.api.sendAsync("POST", buyer.buyPath, null));
            clicks.add(buyer.api.sendAsync("POST", buyer.buyPath, null));
        }
        clicks.forEach(CompletableFuture::join);

        List<String> winners = new ArrayList<>();
        for (int i = 0; i < stage.buyers.size(); i++) {
            Answer last = stage.buyers.get(i).buy(1);
            List<Answer> answers = List.of(
                            clicks.get(2 * i).join(), clicks.get(2 * i + 1).join(), last)
                    .stream()
                    .filter(answer -> answer.status() != 503)
                    .toList();
            if (last.status() < 300) {
                winners.add((i + 1) + ",1");
                assertThat(answers)
                        .extracting(answer -> answer.json().getString("orderId"))
                        .containsOnly(last.text("orderId"));
            } else {
                answers.forEach(answer -> answer.expect(ErrorCode.SOLD_OUT));
            }
        }

        Audit books = stage.sale.settledBooks();
        assertThat(books.held()).isEqualTo(20);
        assertThat(books.available()).isZero();
        assertThat(winners).hasSize(20);
        assertThat(rows(stage.path + "/winners.csv")).containsExactlyInAnyOrderElementsOf(winners);
        assertThat(tally(stage).orders()).isEqualTo(20);
        assertThat(Eventually.get(stage.sale::read, sale -> sale.remaining() == 0)
                        .state())
                .isEqualTo(SaleState.SOLD_OUT);
    }

    @ParameterizedTest
    @EnumSource
    void everyPipelineTakesQuantitiesAndSellsCancelledUnitsAgain(Pipeline pipeline) {
        Stage stage = open(JsonObject.of("stock", 3, "shoppers", 2, "maxQuantity", 2, "pipeline", Json.name(pipeline)));
        Buyer first = stage.buyers.get(0);
        Buyer second = stage.buyers.get(1);

        first.buy(3).expect(ErrorCode.LIMIT_REACHED);
        String orderId = first.buy(2).expect(202).text("orderId");
        assertThat(stage.sale.result(first.api, orderId).status()).isEqualTo(OrderStatus.HELD);
        second.buy(2).expect(ErrorCode.NOT_ENOUGH_STOCK);
        first.api.post(stage.sale.orderPath(orderId) + "/cancel").expect(200);
        Eventually.get(() -> second.buy(2), answer -> answer.status() < 300);

        assertThat(stage.sale.settledBooks().held()).isEqualTo(2);
        RehearsalTally tally = tally(stage);
        assertThat(tally.orders()).isEqualTo(2);
        assertThat(tally.lapsed()).isEqualTo(1);
        assertThat(tally.lastOrderAt()).isNotNull();
    }

    @Test
    void theOptimisticPipelineDecidesWithNoLockAndGivesWayToWhoeverHoldsTheBooks() {
        Stage stage = open(JsonObject.of("stock", 2, "shoppers", 2, "pipeline", "optimistic"));
        Buyer first = stage.buyers.get(0);
        Buyer second = stage.buyers.get(1);
        String orderId = first.buy(1).text("orderId");

        node.database().write(sql -> {
            long gateId = sql.number("SELECT gate_id FROM sales WHERE id = ?", stage.sale.number());
            sql.number("SELECT id FROM gates WHERE id = ? FOR UPDATE", gateId);
            assertThat(first.api.post(first.buyPath).expect(200).text("orderId"))
                    .isEqualTo(orderId);
            second.api.post(second.buyPath).expect(ErrorCode.OVERLOADED);
        });

        second.buy(1).expect(202);
        assertThat(stage.sale.settledBooks().held()).isEqualTo(2);
    }

    @Test
    void aRehearsedDrawTakesEntriesAndIsDrawnWhenEnded() {
        Stage stage = open(JsonObject.of("stock", 3, "shoppers", 10, "allocation", "draw"));
        for (Buyer buyer : stage.buyers) {
            assertThat(buyer.buy(1).text("status")).isEqualTo("entered");
        }

        admin.post(stage.sale.adminPath("/end")).expect(200);

        Eventually.get(stage.sale::read, sale -> sale.state() == SaleState.ENDED);
        assertThat(rows(stage.path + "/winners.csv")).hasSize(3);
        assertThat(tally(stage).orders()).isEqualTo(10);
        assertThat(stage.sale.settledBooks().held()).isEqualTo(3);
    }

    @Test
    void aDrawNeedsAGate() {
        admin.post(REHEARSALS, JsonObject.of("stock", 1, "shoppers", 1, "allocation", "draw", "pipeline", "cached"))
                .expectBadField("pipeline");
    }

    @Test
    void aRehearsalsShoppersCanTouchNoOtherSale() {
        Stage stage = open(JsonObject.of("stock", 1, "shoppers", 1));
        Stage other = open(JsonObject.of("stock", 1, "shoppers", 1));
        Api shopper = stage.buyers.get(0).api;

        shopper.post(node.sale(1).buyPath(shopper)).expect(ErrorCode.BAD_PATH);
        shopper.post(other.buyers.get(0).buyPath).expect(ErrorCode.BAD_PATH);
    }

    @Test
    void aDeletedRehearsalLeavesNoOrders() {
        Stage stage = open(JsonObject.of("stock", 1, "shoppers", 1));
        stage.buyers.get(0).buy(1);
        stage.sale.settledBooks();

        admin.send("DELETE", stage.path, null).expect(204);

        admin.get(stage.path + "/tally").expect(ErrorCode.NOT_FOUND);
        Eventually.get(
                () -> node.database()
                        .call(sql -> sql.number("SELECT COUNT(*) FROM orders WHERE sale_id = ?", stage.sale.number())),
                orders -> orders == 0);
    }

    private Stage open(JsonObject plan) {
        Rehearsal rehearsal = admin.post(REHEARSALS, plan).expect(201).as(Rehearsal.class);
        String path = REHEARSALS + "/" + rehearsal.id();
        List<Buyer> buyers = rows(path + "/shoppers.csv").stream()
                .map(row -> row.split(","))
                .map(row -> new Buyer(new Api(node, row[0]), "/api/sales/" + rehearsal.saleId() + "/buy/" + row[1]))
                .toList();
        return new Stage(path, new TestSale(node, rehearsal.saleId()), buyers);
    }

    private List<String> rows(String path) {
        return admin.get(path).expect(200).text().lines().skip(1).toList();
    }

    private RehearsalTally tally(Stage stage) {
        return admin.get(stage.path + "/tally").expect(200).as(RehearsalTally.class);
    }
}
