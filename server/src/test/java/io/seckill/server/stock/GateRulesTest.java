package io.seckill.server.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.local.Ports;
import io.seckill.model.ErrorCode;
import io.seckill.model.backup.Reopening;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.OutsideValue;
import io.seckill.model.order.GateLoss;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.order.RejectReason;
import io.seckill.model.sale.Audit;
import io.seckill.server.books.Account;
import io.seckill.server.books.Effect;
import io.seckill.server.draw.Draws;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Change;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.node.Parts;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.SqlFault;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The races between the gate and the ledger. The node has no worker, so an order stays queued until a test stores it. */
class GateRulesTest {
    private static TestNode node;

    @BeforeAll
    static void start() {
        // A port that nothing else can take while the node restarts.
        String port = Integer.toString(Ports.free());
        node = TestNode.start(Map.of("SECKILL_ROLE", "api", "SECKILL_MAX_BACKLOG", "20", "SECKILL_PORT", port));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static String queue(TestSale sale, Api shopper) {
        return Eventually.get(() -> sale.buy(shopper), answer -> answer.status() < 300)
                .expect(202)
                .text("orderId");
    }

    private static void store(TestSale sale) {
        node.parts().keeper().drain(sale.number());
    }

    private static List<Entry> outbox(TestSale sale) {
        List<Entry> entries = new ArrayList<>();
        node.parts()
                .gates()
                .readOutbox(
                        sale.number(),
                        page -> entries.addAll(
                                page.stream().map(GateCodec::entry).toList()));
        return entries;
    }

    private static void setInGate(TestSale sale, String field, String value) {
        node.redis()
                .call(Command.HSET, node.parts().gates().key(sale.number()), field, value)
                .await();
    }

    private static void eraseGate(TestSale sale) {
        Redis redis = node.redis();
        redis.call(Command.KEYS, node.parts().gates().key(sale.number()) + "*")
                .await()
                .forEach(key -> redis.call(Command.DEL, key.toString()).await());
    }

    private static void awaitEpoch(TestSale sale, int epoch) {
        SaleRow row = node.parts().offers().get(sale.number()).row();
        Eventually.get(() -> node.parts().gates().inspect(row), gate -> gate.usable() && gate.epoch() >= epoch);
    }

    private static List<GateLoss> losses(TestSale sale) {
        return node.admin()
                .get(sale.adminPath("/losses"))
                .expect(200)
                .page(GateLoss.class)
                .items();
    }

    private static Audit books(int stock, int available, int queued, int held, int returned, boolean preloaded) {
        return new Audit(stock, available, queued, held, 0, returned, true, List.of(), preloaded);
    }

    @Test
    void aQueuedOrderKeepsThePriceAtWhichItWon() {
        TestSale sale = node.sale(5);
        Map<Api, Long> prices = new LinkedHashMap<>();
        for (long price : List.of(1000L, 1300L, 900L)) {
            Api shopper = node.shopper().with("Idempotency-Key", "click");
            prices.put(shopper, price);
            queue(sale, shopper);
            node.admin()
                    .send("PATCH", sale.adminPath(""), JsonObject.of("priceMinor", price == 1000 ? 1300 : price - 400))
                    .expect(200);
        }

        for (OrderStatus status : List.of(OrderStatus.QUEUED, OrderStatus.HELD)) {
            prices.forEach((shopper, price) -> assertThat(shopper.get("/api/sales/" + sale.id() + "/my-order")
                            .expect(200)
                            .as(Order.class))
                    .extracting(Order::status, Order::amountMinor)
                    .containsExactly(status, price));
            store(sale);
        }
    }

    @Test
    void restartingOrPreloadingWithOrdersQueuedPutsNoUnitBackOnSale() {
        TestSale sale = node.sale(2);
        Api first = node.shopper();
        String orderId = queue(sale, first);
        queue(sale, node.shopper());

        node.admin().post(sale.adminPath("/preload")).expect(200);
        node.restart(Map.of());
        node.admin().post(sale.adminPath("/preload")).expect(200);

        sale.buy(node.shopper()).expect(ErrorCode.SOLD_OUT);
        assertThat(sale.audit()).isEqualTo(books(2, 0, 2, 0, 0, true));
        assertThat(sale.buy(first).expect(200).as(Purchase.class)).isEqualTo(new Purchase(orderId, OrderStatus.QUEUED));
        assertThat(first.get(sale.orderPath(orderId) + "?wait=1").expect(200).text("status"))
                .isEqualTo("queued");
        node.shopper().get(sale.orderPath(orderId)).expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void aWaiterIsWokenByAnOrderThatAnotherNodeStoresAfterTheBrokerLostIt() {
        TestSale sale = node.sale(1);
        Api shopper = node.shopper();
        CompletableFuture<Answer> result =
                shopper.sendAsync("GET", sale.orderPath(queue(sale, shopper)) + "?wait=30", null);
        node.deleteQueues();

        try (TestNode worker = node.sibling(Map.of("SECKILL_ROLE", "worker"))) {
            assertThat(result.join().text("status")).isEqualTo("held");
            assertThat(new TestSale(worker, sale.id()).settledBooks().held()).isEqualTo(1);
        }
    }

    @Test
    void stockThatIsQueuedCannotBeRemovedAndEndingStoresItFirst() {
        TestSale sale = node.sale(5);
        Api shopper = node.shopper();
        String orderId = queue(sale, shopper);

        node.admin().post(sale.adminPath("/stock"), JsonObject.of("delta", -5)).expect(ErrorCode.NOT_ENOUGH_STOCK);
        for (int repeat = 0; repeat < 2; repeat++) {
            node.admin()
                    .post(sale.adminPath("/stock"), JsonObject.of("delta", -2, "operationId", "once"))
                    .expect(200);
        }
        queue(sale, node.shopper());
        node.admin().post(sale.adminPath("/end")).expect(200);

        assertThat(sale.audit()).isEqualTo(books(3, 0, 0, 2, 1, false));
        shopper.post(sale.orderPath(orderId) + "/cancel").expect(200);
        assertThat(sale.audit()).isEqualTo(books(3, 0, 0, 1, 2, false));
    }

    @Test
    void anEntryDeliveredAgainAfterACancelAndANewPurchaseChangesNothing() {
        TestSale sale = node.sale(3);
        Api shopper = node.shopper();
        String first = queue(sale, shopper);
        List<Entry> old = outbox(sale);
        store(sale);
        shopper.post(sale.orderPath(first) + "/cancel").expect(200);
        String second = queue(sale, shopper);

        Intake.store(node.parts().ledger(), List.of(old.get(0), old.get(0)));
        node.parts().gates().settle(old).await();
        String lateRelease = "drop " + Long.toHexString(sale.number()) + " " + Long.toHexString(shopper.shopperId())
                + " "
                + HexFormat.of().toHexDigits(OrderId.parse(first).orElseThrow().serial());
        node.database().write(sql -> {
            sql.update("UPDATE gates SET change_number = change_number + 1 WHERE id = ?", sale.number());
            sql.update(
                    "INSERT INTO gate_changes SELECT id, change_number, ? FROM gates WHERE id = ?",
                    lateRelease,
                    sale.number());
        });
        store(sale);

        assertThat(sale.buy(shopper).expect(200).text("orderId")).isEqualTo(second);
        assertThat(sale.audit()).isEqualTo(books(3, 2, 0, 1, 0, true));
    }

    @Test
    void changesApplyOnceAndOnlyInOrder() {
        TestSale sale = node.sale(1);
        Gates gates = node.parts().gates();
        String none = GateCodec.lines(List.of(new Change.Add(sale.number(), 0)));
        String seven = GateCodec.lines(List.of(new Change.Add(sale.number(), 7)));

        assertThat(gates.apply(sale.number(), List.of(Map.entry(2L, seven)))).isZero();
        assertThat(gates.apply(sale.number(), List.of(Map.entry(1L, none), Map.entry(1L, seven), Map.entry(2L, none))))
                .isEqualTo(2);
        assertThat(gates.inspect(node.parts().offers().get(sale.number()).row()).available())
                .isEqualTo(1);
    }

    @Test
    void aCommitGivesTheGateTheEarlierChangesThatItLacksAndTheirRowsGo() {
        TestSale sale = node.sale(3);
        long id = sale.number();
        node.database().write(sql -> {
            sql.update("UPDATE gates SET change_number = change_number + 1 WHERE id = ?", id);
            sql.update(
                    "INSERT INTO gate_changes SELECT id, change_number, ? FROM gates WHERE id = ?",
                    GateCodec.lines(List.of(new Change.Add(id, 0))),
                    id);
        });

        for (int available = 4; available <= 5; available++) {
            SaleRow stocked = node.parts().ledger().onSale(id, (books, row) -> {
                books.apply(
                        row, List.of(new Effect.Move(Account.OUTSIDE, Account.AVAILABLE, 1, null), new Effect.Free(1)));
                return row;
            });
            assertThat(node.parts().gates().inspect(stocked).available()).isEqualTo(available);
        }
        Eventually.holds(() -> assertThat(node.database().ids("SELECT number FROM gate_changes WHERE gate_id = ?", id))
                .isEmpty());
    }

    @Test
    void theLedgerItselfRefusesToGiveOutMoreThanTheStock() {
        TestSale sale = node.sale(3);

        assertThatThrownBy(() -> node.parts().ledger().onSale(sale.number(), (books, row) -> {
                    books.apply(row, List.of(new Effect.Move(Account.AVAILABLE, Account.HELD, 4, null)));
                    return row;
                }))
                .isInstanceOf(SqlFault.class)
                .hasMessageContaining("sales_books");
        assertThat(sale.audit()).isEqualTo(books(3, 3, 0, 0, 0, true));
    }

    @Test
    void aGateFromAnotherRunOfRedisIsRebuiltAndKeepsItsQueuedOrders() {
        TestSale sale = node.sale(2);
        Api shopper = node.shopper();
        String orderId = queue(sale, shopper);

        setInGate(sale, "run", "an earlier run");
        awaitEpoch(sale, 2);

        assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
        assertThat(sale.buy(shopper).expect(200).as(Purchase.class)).isEqualTo(new Purchase(orderId, OrderStatus.HELD));
        assertThat(OrderId.parse(queue(sale, node.shopper())).orElseThrow().epoch())
                .isEqualTo(2);
        assertThat(losses(sale)).isEmpty();
        sale.buy(node.shopper()).expect(ErrorCode.SOLD_OUT);
    }

    @Test
    void anOrderLostWithItsGateIsRejectedForGoodAndItsUnitIsSoldAgain() {
        TestSale sale = node.sale(1);
        Api unlucky = node.shopper();
        String orderId = queue(sale, unlucky);
        List<Entry> inTheBroker = outbox(sale);

        eraseGate(sale);
        awaitEpoch(sale, 2);
        Intake.store(node.parts().ledger(), inTheBroker);

        Order order = sale.result(unlucky, orderId);
        assertThat(order.status()).isEqualTo(OrderStatus.REJECTED);
        assertThat(order.reason()).isEqualTo(RejectReason.GATE_LOST);
        queue(sale, node.shopper());
        assertThat(sale.audit()).isEqualTo(books(1, 0, 1, 0, 0, true));
        Intake.store(node.parts().ledger(), inTheBroker);
        assertThat(losses(sale)).singleElement().satisfies(loss -> {
            assertThat(loss.purchases()).isOne();
            assertThat(loss.at()).isBetween(sale.read().startsAt(), Instant.now());
        });
    }

    @Test
    void aGateThatIsGoneOrBehindTheLedgerLeavesATraceThoughNoLostPurchaseIsEverSeen() {
        TestSale sale = node.sale(3);
        queue(sale, node.shopper());
        eraseGate(sale);
        awaitEpoch(sale, 2);
        queue(sale, node.shopper());
        store(sale);
        setInGate(sale, "entry", "0");
        setInGate(sale, "run", "that of an old copy");
        awaitEpoch(sale, 3);

        assertThat(losses(sale)).extracting(GateLoss::purchases).containsExactly(0, 0);
    }

    @Test
    void aDrawCompletesOnTheUnitsThatALateRemovalLeaves() throws Exception {
        TestSale sale = node.sale(node.terms(5).put("allocation", "draw").put("outsideSource", "A die"));
        IntStream.range(0, 5).forEach(_ -> queue(sale, node.shopper()));
        SaleRow row = sale.listing().row();
        assertThat(node.parts().gates().withdraw(row, "late", 3)).isEmpty();
        List<Entry> removal = List.of(outbox(sale).getLast());
        node.parts().gates().settle(removal).await();
        node.admin().post(sale.adminPath("/end")).expect(200);
        Draws draws = new Draws(node.database(), node.parts().ledger());
        draws.draw(sale.number());

        Intake.store(node.parts().ledger(), removal);
        node.admin().post(sale.adminPath("/draw"), new OutsideValue("4")).expect(200);
        draws.draw(sale.number());

        DrawCheck.Report report = new DrawCheck().check(node.url().resolve("/api/sales/" + sale.id()));
        assertThat(report.faults()).isEmpty();
        assertThat(sale.audit()).isEqualTo(books(2, 0, 0, 2, 0, false));
        assertThatThrownBy(() -> node.parts().gates().withdraw(row, "later", 1)).hasMessage(ErrorCode.ENDED.title());
    }

    @Test
    void aWinnerIsLedToTheirOrderInASaleThatIsPausedEndedOrLongOver() {
        TestSale sale = node.sale(2);
        Api winner = node.shopper();
        String orderId = queue(sale, winner);
        Consumer<ErrorCode> onlyTheWinnerGetsIn = code -> {
            String ofSale = "/api/sales/" + sale.id();
            node.shopper().get(ofSale + "/captcha").expect(code);
            node.shopper().post(ofSale + "/path", "{}").expect(code);
            winner.get(ofSale + "/captcha").expect(200);
            String path = winner.post(ofSale + "/path", "{}").expect(200).text("path");
            assertThat(winner.post(ofSale + "/buy/" + path).expect(200).text("orderId"))
                    .isEqualTo(orderId);
        };

        node.admin().post(sale.adminPath("/pause")).expect(200);
        onlyTheWinnerGetsIn.accept(ErrorCode.PAUSED);
        node.admin().post(sale.adminPath("/end")).expect(200);
        onlyTheWinnerGetsIn.accept(ErrorCode.ENDED);
        node.parts().ledger().onSale(sale.number(), (books, _) -> {
            books.sql()
                    .update(
                            "UPDATE sales SET starts_at = 1, ends_at = ? WHERE id = ?",
                            books.nowMillis() - 3_600_000,
                            sale.number());
            return books.publish(sale.number());
        });
        node.parts().keeper().retire(sale.number());
        onlyTheWinnerGetsIn.accept(ErrorCode.ENDED);
    }

    @Test
    void aRebuildRemembersLapsedHolds() {
        TestSale sale = node.sale(node.terms(5).put("maxLapsedHolds", 1));
        Api shopper = node.shopper();
        String orderId = queue(sale, shopper);
        store(sale);
        shopper.post(sale.orderPath(orderId) + "/cancel").expect(200);

        eraseGate(sale);

        Eventually.holds(() -> sale.buy(shopper).expect(ErrorCode.LIMIT_REACHED));
    }

    @Test
    void aBuilderThatWasOvertakenWritesNothing() {
        TestSale sale = node.sale(4);

        Gates gates = node.parts().gates();
        assertThat(gates.rebuild(sale.number(), List.of(sale.number()), false, List.of("shut", "slow", "1", "force")))
                .startsWith("ok");

        awaitEpoch(sale, 2);

        assertThat(gates.rebuild(sale.number(), List.of(sale.number()), false, List.of("begin", "slow", "2", "0", "")))
                .containsExactly("taken");
        assertThat(gates.rebuild(sale.number(), List.of(sale.number()), false, List.of("shut", "late", "1", "force")))
                .containsExactly("newer", "2");
        assertThat(sale.audit()).isEqualTo(books(4, 4, 0, 0, 0, true));
    }

    @Test
    void aReopeningOvertakesABuilderThatReadTheOldEpoch() {
        try (TestNode restored = TestNode.start(Map.of())) {
            TestSale sale = restored.sale(4);
            long yesterday = Instant.now().minus(Duration.ofDays(1)).toEpochMilli();
            restored.database().update("INSERT INTO restores VALUES (?, ?, NULL)", yesterday, yesterday);
            Gates gates = restored.parts().gates();
            assertThat(gates.rebuild(sale.number(), List.of(), false, List.of("shut", "slow", "1", "force")))
                    .startsWith("ok");

            restored.admin()
                    .post("/api/admin/restore/reopen", new Reopening(true))
                    .expect(200);

            assertThat(gates.rebuild(sale.number(), List.of(), false, List.of("open", "slow")))
                    .containsExactly("taken");
            assertThat(OrderId.parse(queue(sale, restored.shopper()))
                            .orElseThrow()
                            .epoch())
                    .isGreaterThan(24);
        }
    }

    @Test
    void theLedgerRejectsWhatAWrongGateGrantsAndTheGateIsRebuilt() {
        TestSale sale = node.sale(1);
        Api winner = node.shopper();
        Api loser = node.shopper();
        setInGate(sale, "available:" + Long.toHexString(sale.number()), "2");
        String won = queue(sale, winner);
        String lost = queue(sale, loser);

        store(sale);

        assertThat(sale.result(winner, won).status()).isEqualTo(OrderStatus.HELD);
        assertThat(sale.result(loser, lost).reason()).isEqualTo(RejectReason.NO_STOCK);
        awaitEpoch(sale, 2);
        assertThat(sale.audit()).isEqualTo(books(1, 0, 0, 1, 0, true));
    }

    @Test
    void theUniqueKeyRejectsASecondLiveOrderAndSparesItsBatch() {
        TestSale sale = node.sale(5);
        Api twice = node.shopper();
        Api other = node.shopper();
        queue(sale, twice);
        node.redis()
                .call(
                        Command.DEL,
                        node.parts().gates().key(sale.number()) + ":holders:" + Long.toHexString(sale.number()))
                .await();
        String second = queue(sale, twice);
        String others = queue(sale, other);

        store(sale);

        assertThat(sale.result(twice, second).reason()).isEqualTo(RejectReason.LIMIT_REACHED);
        assertThat(sale.result(other, others).status()).isEqualTo(OrderStatus.HELD);
        awaitEpoch(sale, 2);
        assertThat(sale.audit()).isEqualTo(books(5, 3, 0, 2, 0, true));
    }

    @Test
    void driftThatPersistsIsReportedAndThenMendedByARebuild() {
        TestSale sale = node.sale(9);
        setInGate(sale, "available:" + Long.toHexString(sale.number()), "4");
        assertThat(sale.audit().problems()).containsExactly("The gate offers 5 fewer units than the ledger has");
        Parts parts = node.parts();
        Reconciler reconciler = new Reconciler(
                parts.database(), parts.gates(), parts.keeper(), parts.stock().views());

        Eventually.holds(() -> {
            reconciler.round();
            assertThat(sale.audit()).isEqualTo(books(9, 9, 0, 0, 0, true));
        });
    }

    @Test
    void theAuditFindsOrdersThatTheCountersDoNotKnow() {
        TestSale sale = node.sale(1);
        node.database()
                .update(
                        "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at) VALUES (?, 1, 1, 2, 'held', TRUE, 1)",
                        sale.number());

        assertThat(sale.audit().balanced()).isFalse();
        assertThat(sale.audit().problems()).contains("Oversold by 1 units");
    }

    @Test
    void aFullBacklogRefusesNewcomersButNotThoseInIt() {
        TestSale sale = node.sale(100);
        List<Api> queued = Stream.generate(node::shopper).limit(20).toList();
        queued.forEach(shopper -> queue(sale, shopper));

        assertThat(sale.buy(node.shopper()).expect(ErrorCode.OVERLOADED).header("Retry-After"))
                .isNotNull();
        sale.buy(queued.get(0)).expect(200);
        store(sale);
        sale.buy(node.shopper()).expect(202);
    }

    @Test
    void aNodeThatHasYetToHearOfASaleDoesNotDisownItsWinner() {
        try (TestNode other = node.sibling(Map.of())) {
            for (int round = 0; round < 5; round++) {
                TestSale sale = node.sale(1);
                Api winner = node.shopper();
                String orderId = queue(sale, winner);

                CompletableFuture<Answer> repeat = winner.on(other).sendAsync("POST", sale.buyPath(winner), null);
                winner.on(other).get(sale.orderPath(orderId)).expect(200);
                assertThat(repeat.join().expect(200).text("orderId")).isEqualTo(orderId);
            }
        }
    }

    @Test
    void nobodyWinsWhileAnyNodeStillHoldsASoldOutLease() {
        TestSale sale = node.sale(1);
        queue(sale, node.shopper());
        Api next = node.shopper();
        try (TestNode other = node.sibling(Map.of())) {
            StockView elsewhere = other.parts().offers().get(sale.number()).stock();
            Eventually.holds(() -> assertThat(elsewhere.soldOutFor(next.shopperId(), System.nanoTime()))
                    .isTrue());

            node.admin()
                    .post(sale.adminPath("/stock"), JsonObject.of("delta", 1))
                    .expect(200);
            String orderId = queue(sale, next);

            for (int retry = 0; retry < 20; retry++) {
                assertThat(next.on(other).post(sale.buyPath(next)).expect(200).text("orderId"))
                        .isEqualTo(orderId);
            }
        }
    }
}
