package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Database;
import java.util.List;
import java.util.stream.Gatherers;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    private static final int HOLDS = 4500;

    /** So that a sweep ends in the middle of a timer. */
    private static final int HOLDS_PER_TIMER = 700;

    private final TestNode node = TestNode.shared();
    private final Database database = node.database();

    @Test
    void aWaveThatTakesSeveralSweepsLeavesNoHoldBehind() {
        TestSale sale = node.sale(HOLDS);
        List<Object[]> timers = new Till(node)
                .holdMany(sale, HOLDS).stream()
                        .map(OrderId::serial)
                        .gather(Gatherers.windowFixed(HOLDS_PER_TIMER))
                        .map(serials -> new Object[] {1, sale.number(), serials.getFirst(), serials.getLast()})
                        .toList();
        node.parts().keeper().rebuild(sale.number());
        database.update("DELETE FROM hold_timers WHERE sale_id = ?", sale.number());
        database.update("UPDATE orders SET expires_at = 1 WHERE sale_id = ?", sale.number());

        database.write(sql ->
                sql.insertAll("INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial)", timers, ""));

        Eventually.get(
                () -> database.ids("SELECT id FROM hold_timers WHERE sale_id = ?", sale.number()), List::isEmpty);
        assertThat(database.ids("SELECT serial FROM orders WHERE sale_id = ? AND status = 'expired'", sale.number()))
                .hasSize(HOLDS);
        assertThat(sale.settledBooks().available()).isEqualTo(HOLDS);
    }
}
