package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.Phase;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Till;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@Slow
class LargeLobbyTest {
    private static final int ENTRIES = 100_000;
    private static final int UNITS = 10_000;

    @AutoClose
    private final TestNode node = TestNode.start(Map.of());

    private final TestSale sale = node.sale(node.fairStart(UNITS));

    /** Stores what the buy call would, in batches of 128, and has the gate learn of it. */
    private void enter() {
        node.database()
                .write(sql -> sql.insertAll(
                        "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at)",
                        IntStream.range(0, ENTRIES)
                                .mapToObj(n -> new Object[] {
                                    sale.number(),
                                    OrderId.of(sale.number(), 1, n / 128 + 1, (n % 128) << 11)
                                            .serial(),
                                    n + 1,
                                    1,
                                    OrderStatus.ENTERED,
                                    true,
                                    1
                                })
                                .toList(),
                        ""));
        node.parts().keeper().rebuild(sale.number());
    }

    @Test
    void theTurnsOfAThirdWhoWalkedAwayGoToThoseNextInRankAndTheRestLeaveAtTheEnd() throws Exception {
        enter();
        sale.start();
        Eventually.get(() -> sale.listing().row(), row -> !row.awaitsLine());
        List<String> gone = node.database()
                .list(
                        "SELECT serial FROM orders WHERE sale_id = ? AND status = 'held' AND place % 3 = 0",
                        row -> new OrderId(sale.number(), row.getLong(1)).toString(), sale.number());

        new Till(node).dueAt(gone, 1);

        int turns = UNITS + UNITS / 3;
        SizeLine line = sale.line(
                now -> now.counts().turns() == turns && now.served().getFirst().rank() == turns);
        assertThat(line.counts()).isEqualTo(new LineCounts(ENTRIES, 0, ENTRIES - turns, turns, 0, UNITS / 3));
        assertThat(line.quantiles()).hasSize(33).isSorted();
        assertThat(node.database()
                        .list(
                                "SELECT serial, status FROM orders WHERE sale_id = ?",
                                row -> line.hasReached(new OrderId(sale.number(), row.getLong(1)).toString(), 1)
                                        == row.getString(2).equals("waitlisted"),
                                sale.number()))
                .hasSize(ENTRIES)
                .doesNotContain(true);
        assertThat(new DrawCheck()
                        .check(node.url().resolve("/api/sales/" + sale.id()))
                        .faults())
                .isEmpty();
        assertThat(sale.settledBooks().held()).isEqualTo(UNITS);

        node.admin().post(sale.adminPath("/end")).expect(200);

        Eventually.get(() -> sale.listing().row().phase(), Phase.CLOSED::equals);
        assertThat(node.database().ids("SELECT serial FROM orders WHERE sale_id = ? AND live", sale.number()))
                .hasSize(UNITS);
    }
}
