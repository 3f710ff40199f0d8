package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.MysqlUrl;
import io.seckill.model.live.Status;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One sale's books are locked or damaged, and another's must not feel it. */
class StuckSaleTest {
    private static TestNode node;

    private final TestSale stuck = node.sale(10);
    private final TestSale other = node.sale(10);
    private final Till till = new Till(node);

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of());
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOtherSalesAreStoredPaidAndSwept(boolean locked) throws SQLException {
        Order lapsing = stuck.hold(node.shopper(), 1);
        Order paying = stuck.hold(node.shopper(), 1);
        Api waiting = node.shopper();
        String queued;
        CompletableFuture<Answer> payment;

        MysqlUrl url = node.parts().settings().mysql();
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                java.sql.Statement sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            sql.execute("SELECT id FROM gates WHERE id = " + stuck.number() + " FOR UPDATE");
            if (!locked) {
                sql.execute("CREATE TRIGGER damage BEFORE UPDATE ON sales FOR EACH ROW IF OLD.id = " + stuck.number()
                        + " THEN SIGNAL SQLSTATE '45000'; END IF");
            }
            makeDue(lapsing);
            queued = stuck.buy(waiting).expect(202).text("orderId");
            payment = node.admin()
                    .sendAsync(
                            "POST",
                            Till.orderPath(paying) + "/payments",
                            JsonObject.of("reference", Till.newReference(), "amountMinor", paying.amountMinor()));

            Eventually.holds(
                    () -> assertThat(troubles()).containsExactly(new Trouble(Trouble.Kind.SALE_STUCK, stuck.id())));
            Order paid = other.hold(node.shopper(), 1);
            till.pay(paid);
            assertThat(till.status(paid)).isEqualTo(OrderStatus.PAID);
            till.lapse(other.hold(node.shopper(), 1));
            // A lock gives a 503, and damage a 500, which the fixture turns into a failure.
            payment.exceptionally(_ -> null).join();
            assertThat(till.status(paying)).isEqualTo(OrderStatus.HELD);
            assertThat(till.status(lapsing)).isEqualTo(OrderStatus.HELD);

            connection.rollback();
            sql.execute("DROP TRIGGER IF EXISTS damage");
        }

        assertThat(stuck.result(waiting, queued).status()).isEqualTo(OrderStatus.HELD);
        Eventually.get(() -> till.status(lapsing), OrderStatus.EXPIRED::equals);
        till.pay(paying);
        Eventually.holds(() -> assertThat(troubles()).isEmpty());
        assertThat(stuck.settledBooks().paid()).isOne();
    }

    private static List<Trouble> troubles() {
        return node.admin()
                .get("/api/admin/status")
                .expect(200)
                .as(Status.class)
                .troubles();
    }

    /** Without the gate's lock, which is taken. */
    private static void makeDue(Order order) {
        OrderId id = OrderId.parse(order.orderId()).orElseThrow();
        node.database()
                .update("UPDATE orders SET expires_at = 1 WHERE sale_id = ? AND serial = ?", id.saleId(), id.serial());
        node.database()
                .update(
                        "INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial) VALUES (1, ?, ?, ?)",
                        id.saleId(),
                        id.serial(),
                        id.serial());
    }
}
