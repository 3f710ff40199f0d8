package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.seckill.model.ErrorCode;
import io.seckill.model.draw.Ranking;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.Expiry;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.stock.Attempt;
import io.seckill.server.stock.Verdict;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The node does no work by itself, so the test takes each step of the start, and loses things between them. */
class FairStartFaultsTest {
    private static TestNode node;

    private final Lobby lobby = new Lobby(node.sale(node.fairStart(2)));
    private final TestSale sale = lobby.sale;
    private final Sealing sealing =
            new Sealing(node.parts().ledger(), node.parts().keeper());
    private final Draws draws = new Draws(node.database(), node.parts().ledger());

    private final Expiry expiry = new Expiry(
            node.database(),
            node.parts().clock(),
            node.parts().ledger(),
            node.parts().desk().isolation("Expiring", 1));

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_ROLE", "api"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private void store() {
        node.parts().keeper().drain(sale.number());
    }

    private void loseRedis() {
        node.deleteKeys();
    }

    private List<Order> drawAndRank() {
        assertThat(sealing.seal(sale.number())).isTrue();
        draws.draw(sale.number());
        return lobby.byRank();
    }

    @Test
    void noLossOfRedisChangesAPlaceOrLetsALatecomerAhead() throws Exception {
        lobby.enter(3, 1);
        store();
        loseRedis();
        lobby.enter(2, 1);
        assertThat(sealing.seal(sale.number())).isFalse();

        // The gate alone keeps the units: the ledger has yet to act on the start, or to hear of two entries.
        sale.start();
        String first = lobby.join(node.shopper(), 1, OrderStatus.WAITLISTED);
        node.admin().post(sale.adminPath("/stock"), JsonObject.of("delta", -1)).expect(ErrorCode.WRONG_STATE);
        assertThat(sealing.seal(sale.number())).isTrue();
        loseRedis();
        String second = lobby.join(node.shopper(), 1, OrderStatus.WAITLISTED);
        store();
        List<Order> byRank = drawAndRank();
        assertThat(byRank).extracting(Order::position).containsExactly(null, null, 1, 2, 3);

        loseRedis();
        lobby.post(byRank.get(0), "claim").expect(200);
        assertThat(lobby.shopperOf(byRank.get(1))
                        .get("/api/sales/" + sale.id() + "/my-order")
                        .expect(200)
                        .as(Order.class))
                .isEqualTo(byRank.get(1));
        String third = lobby.join(node.shopper(), 1, OrderStatus.WAITLISTED);
        store();
        draws.draw(sale.number());

        assertThat(lobby.byRank())
                .extracting(Order::orderId)
                .isEqualTo(byRank.stream().map(Order::orderId).toList());
        assertThat(Stream.of(first, second, third).map(lobby::read))
                .extracting(Order::position)
                .containsExactly(4, 5, 6);
        assertThat(lobby.check().faults()).isEmpty();
        assertThat(sale.settledBooks().held()).isEqualTo(2);
    }

    @Test
    void winnersClaimAndDeclineWhileAStoppedDrawHasYetToRankTheOthers() throws Exception {
        lobby.enter(4, 1);
        sale.start();
        node.database()
                .update("ALTER TABLE orders ADD CONSTRAINT crash CHECK (sale_id <> ? OR place <> 4)", sale.number());
        assertThatThrownBy(this::drawAndRank).isInstanceOf(SqlFault.class);
        node.database().update("ALTER TABLE orders DROP CONSTRAINT crash");
        SizeLine line = sale.line(now -> now.counts().turns() == 2);
        List<Order> entries = lobby.orders().stream()
                .sorted(Comparator.comparing(order -> Ranking.score(line.key(), order.orderId())))
                .toList();

        lobby.post(entries.get(0), "claim").expect(200);
        lobby.post(entries.get(1), "cancel").expect(200);
        lobby.post(entries.get(3), "cancel").expect(ErrorCode.WRONG_STATE);
        lobby.join(node.shopper(), 1, OrderStatus.WAITLISTED);
        store();

        assertThat(drawAndRank())
                .extracting(Order::status)
                .containsExactly(OrderStatus.HELD, OrderStatus.CANCELLED, OrderStatus.HELD, OrderStatus.WAITLISTED);
        assertThat(lobby.check().faults()).isEmpty();
        assertThat(sale.settledBooks().held()).isEqualTo(2);
    }

    @Test
    void aChangeOfEntryThatIsLostLeavesTheOldOne() {
        Api shopper = node.shopper();
        String entry = lobby.join(shopper, 1, OrderStatus.ENTERED);
        node.admin()
                .send("PATCH", sale.adminPath(""), JsonObject.of("maxQuantity", 2))
                .expect(200);
        store();
        Attempt larger = new Attempt(sale.listing().row(), shopper.shopperId(), 2, false);
        assertThat(node.parts()
                        .stock()
                        .exchange(OrderId.parse(entry).orElseThrow(), larger)
                        .await())
                .isInstanceOf(Verdict.Won.class);

        loseRedis();
        sale.start();

        assertThat(drawAndRank())
                .extracting(Order::orderId, Order::status)
                .containsExactly(tuple(entry, OrderStatus.HELD));
    }

    @Test
    void anOutageUsesUpNobodysTurn() {
        lobby.enter(3, 1);
        sale.start();
        List<Order> byRank = drawAndRank();
        long nowMillis = node.parts().clock().millis();
        node.database().write(sql -> {
            sql.update("UPDATE pulse SET at = ?", nowMillis - 300_000);
            sql.update("UPDATE hold_timers SET due_at = ? WHERE sale_id = ?", nowMillis - 290_000, sale.number());
            sql.update(
                    "UPDATE orders SET expires_at = ? WHERE sale_id = ? AND status = 'held'",
                    nowMillis - 290_000,
                    sale.number());
        });

        lobby.post(byRank.get(0), "claim").expect(200);

        Eventually.holds(() -> {
            expiry.expireDue(0);
            assertThat(lobby.read(byRank.get(1).orderId()).claimBy())
                    .isCloseTo(Instant.now().plusSeconds(80), within(Duration.ofSeconds(20)));
        });
        assertThat(node.database().ids("SELECT due_at FROM hold_timers WHERE sale_id = ?", sale.number()))
                .contains(lobby.read(byRank.get(1).orderId()).claimBy().toEpochMilli());
        assertThat(lobby.byRank())
                .extracting(Order::status)
                .containsExactly(OrderStatus.HELD, OrderStatus.HELD, OrderStatus.WAITLISTED);
    }

    @Test
    void aTurnThatRanWhileRedisWasDownGetsItsTimeAgainAndAClaimedHoldDoesNot() {
        lobby.enter(2, 1);
        sale.start();
        List<Order> byRank = drawAndRank();
        lobby.post(byRank.getFirst(), "claim").expect(200);
        long downMillis = node.parts().clock().millis() - 10_000;
        new Till(node).dueAt(byRank.stream().map(Order::orderId).toList(), 1);

        expiry.expireDue(downMillis);

        assertThat(lobby.byRank())
                .extracting(Order::status, Order::claimBy)
                .containsExactly(
                        tuple(OrderStatus.EXPIRED, null),
                        tuple(OrderStatus.HELD, Instant.ofEpochMilli(downMillis + 90_000)));
    }
}
