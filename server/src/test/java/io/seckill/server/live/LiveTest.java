package io.seckill.server.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.LiveSubscription;
import io.seckill.model.live.BooksState;
import io.seckill.model.live.Funnel;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Outcomes;
import io.seckill.model.live.Series;
import io.seckill.model.live.Status;
import io.seckill.model.live.StockLevels;
import io.seckill.model.order.Order;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two nodes of an installation of their own, since the figures of all sales must be exact. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LiveTest {
    private static TestNode one;
    private static TestNode two;

    @BeforeAll
    static void start() {
        one = TestNode.start(Map.of());
        two = one.sibling(Map.of("SECKILL_ROLE", "api"));
    }

    @AfterAll
    static void stop() {
        two.close();
        one.close();
    }

    private static TestSale onBothNodes(TestSale sale) {
        Eventually.get(() -> two.parts().offers().find(sale.number()), offer -> offer != null);
        return sale;
    }

    private static long rows(String table, TestSale sale) {
        return one.database()
                .call(sql -> sql.number("SELECT COUNT(*) FROM " + table + " WHERE sale_id = ?", sale.number()));
    }

    @Test
    void aSalesFramesSumBothNodesAndItsSeriesReplaysThem() {
        TestSale sale = onBothNodes(one.sale(one.terms(3).put("maxQuantity", 2)));
        String path = "/api/sales/" + sale.id();
        try (Watcher watcher = new Watcher(two, sale.id())) {
            Api first = one.shopper();
            first.get(path + "/captcha").expect(200);
            first.on(two).post(path + "/path", "{}").expect(200);
            String orderId = sale.buy(first, 2).expect(202).text("orderId");
            sale.buy(first.on(two)).expect(200);
            sale.buy(two.shopper(), 2).expect(ErrorCode.NOT_ENOUGH_STOCK);
            sale.buy(two.shopper()).expect(202);
            for (int i = 0; i < 10; i++) {
                sale.buy((i % 2 == 0 ? one : two).shopper()).expect(ErrorCode.SOLD_OUT);
            }
            one.shopper().post(path + "/buy/guess").expect(ErrorCode.BAD_PATH);
            sale.settledBooks();
            one.admin()
                    .post(
                            "/api/admin/orders/" + orderId + "/payments",
                            JsonObject.of("reference", orderId, "amountMinor", 2000))
                    .expect(200);

            Funnel funnel = new Funnel(1, 1, 15, 2, 1);
            StockLevels stock = new StockLevels(0, 0, 1, 2, 0);
            LiveFrame last = watcher.until(frame -> frame.funnel().equals(funnel)
                    && stock.equals(frame.stock())
                    && watcher.sum(Outcomes::total) == 17
                    && frame.nodes() == 2
                    && frame.state() == SaleState.SOLD_OUT
                    && frame.books() != BooksState.UNCHECKED);

            assertThat(last.books()).isEqualTo(BooksState.BALANCED);
            assertThat(watcher.sum(Outcomes::soldOut)).isEqualTo(10);

            Series whole = Eventually.get(
                    () -> Watcher.client(one).series(sale.id(), null, null, 1),
                    series -> stock.equals(series.points().get(0).stock()));
            assertThat(whole.requests()).isEqualTo(new Outcomes(2, 1, 2, 10, 1, 1, 0, 0, 0));
            assertThat(whole.funnel()).isEqualTo(funnel);
            assertThat(whole.latency().p50Millis())
                    .isPositive()
                    .isLessThan(whole.latency().maxMillis());

            long stored = rows("sale_requests", sale) + rows("sale_levels", sale);
            watcher.until(frame -> frame.at().isAfter(last.at().plusSeconds(2)));
            assertThat(rows("sale_requests", sale) + rows("sale_levels", sale)).isEqualTo(stored);
            assertThat(watcher.sum(Outcomes::total)).isEqualTo(17);
        }
    }

    /** First, because another test's last requests would reach the stream of all sales a second or two later. */
    @Test
    @org.junit.jupiter.api.Order(1)
    void aRehearsalShowsInItsOwnStreamAlone() {
        JsonObject rehearsal = one.admin()
                .post("/api/admin/rehearsals", JsonObject.of("stock", 777_000, "shoppers", 5))
                .expect(201)
                .json();
        TestSale sale = onBothNodes(new TestSale(one, rehearsal.getString("saleId")));
        try (Watcher all = new Watcher(one, null);
                Watcher own = new Watcher(one, sale.id())) {

            String buys = "seckill_requests_total{outcome=\"won\",route=\"POST /api/sales/{id}/buy/{path}\"}";
            double won = MetricsTest.value(two, buys);

            sale.buy(two.as(new Caller.Shopper(1, 0, sale.number()))).expect(202);
            two.anonymous().get("/api/sales/" + sale.id()).expect(200);
            two.anonymous().get("/api/sales/s_404").expect(ErrorCode.NOT_FOUND);
            LiveFrame counted = own.until(frame -> own.sum(Outcomes::total) == 2
                    && frame.stock() != null
                    && frame.stock().held() == 1);

            LiveFrame real = all.until(
                    frame -> all.sum(Outcomes::total) > 0 && frame.at().isAfter(counted.at()));
            assertThat(all.sum(Outcomes::total)).isOne();
            assertThat(real.stock().total()).isLessThan(777_000);
            assertThat(MetricsTest.value(two, buys)).isEqualTo(won);
            assertThat(MetricsTest.value(two, "seckill_rehearsal_requests_total"))
                    .isEqualTo(2);

            one.admin().send("DELETE", "/api/admin/rehearsals/" + rehearsal.getString("id"), null);
            own.untilEnded();
            Eventually.holds(() -> assertThat(rows("sale_requests", sale)).isZero());
        }
    }

    @Test
    void booksThatWereTamperedWithShow() {
        TestSale sale = one.sale(5);
        Order order = sale.hold(one.shopper(), 1);
        try (Watcher watcher = new Watcher(one, sale.id())) {
            one.database()
                    .update("UPDATE orders SET quantity = ? WHERE sale_id = ?", order.quantity() + 1, sale.number());
            watcher.until(frame -> frame.books() == BooksState.UNBALANCED);
            assertThat(MetricsTest.value(one, "seckill_unbalanced_sales")).isOne();
        } finally {
            one.database().update("UPDATE orders SET quantity = ? WHERE sale_id = ?", order.quantity(), sale.number());
        }
    }

    @Test
    void aStreamEndsWithItsTokenOrItsKey() {
        JsonObject key = one.admin()
                .post("/api/admin/api-keys", JsonObject.of("name", "wall", "role", "viewer"))
                .expect(201)
                .json();
        String token = one.parts()
                .tokens()
                .issue(new Caller.Staff(1, 0, "tester", Role.VIEWER), System.currentTimeMillis() + 5000);
        try (LiveSubscription byToken =
                        AdminClient.withToken(one.url(), token).live().subscribe(null);
                LiveSubscription byKey = AdminClient.withToken(one.url(), key.getString("secret"))
                        .live()
                        .subscribe(null)) {
            assertThat(byKey.next()).isPresent();
            one.admin()
                    .send("DELETE", "/api/admin/api-keys/" + key.getString("id"), null)
                    .expect(204);
            Watcher.drain(byKey);
            Watcher.drain(byToken);
        }
        one.anonymous().get("/api/admin/live").expect(ErrorCode.UNAUTHENTICATED);
        one.admin().get("/api/admin/sales/s_404/live").expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void statusListsEachNodeWithFiguresThatGrow() throws IOException {
        Status before = Eventually.get(
                Watcher.client(two)::status,
                status -> status.nodes().size() == 2 && status.down().isEmpty());
        assertThat(before.nodes()).extracting(NodeStatus::role).containsExactly("api", "all");
        assertThat(before.nodes().get(0).workerHealthy()).isNull();
        assertThat(before.demo()).isFalse();
        assertThat(before.redisClockOffsetMillis()).isBetween(-1000L, 1000L);
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<version>" + before.nodes().get(0).version() + "</version>");

        one.anonymous().get("/api/sales").expect(200);
        Eventually.holds(() -> {
            Status after = Watcher.client(two).status();
            assertThat(after.mysqlStatements()).isGreaterThan(before.mysqlStatements());
            assertThat(after.nodes()).hasSize(2);
            NodeStatus other = after.nodes().get(1);
            assertThat(other.workerHealthy()).isTrue();
            assertThat(other.cpuMillis()).isGreaterThan(before.nodes().get(1).cpuMillis());
            assertThat(other.requests()).isGreaterThan(before.nodes().get(1).requests());
        });
    }

    @Test
    void aNodeThatStopsEndsItsStreamsLosesNoCountAndLeavesTheRoster() {
        TestSale sale = one.sale(5);
        TestNode three = one.sibling(Map.of());
        try (Watcher watcher = new Watcher(three, null)) {
            three.anonymous().get("/api/sales/" + sale.id()).expect(200);
            three.close();
            watcher.untilEnded();
        }
        Eventually.holds(() -> {
            assertThat(Watcher.client(one)
                            .series(sale.id(), null, null, 9)
                            .requests()
                            .ok())
                    .isOne();
            assertThat(Watcher.client(one).status().nodes()).hasSize(2);
        });
    }
}
