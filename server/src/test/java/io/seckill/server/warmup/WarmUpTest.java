package io.seckill.server.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.Sale;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void aWarmUpRunsARehearsalAndLeavesNothingOfIt() {
        try (TestNode node = TestNode.start(Map.of("SECKILL_WARM_UP_SECONDS", "2"))) {
            assertThat(node.parts().offers().all()).isEmpty();
            assertThat(
                            node.database()
                                    .<Long>call(
                                            sql -> sql.number(
                                                    "SELECT COUNT(*) FROM sales s JOIN gates g ON g.id = s.gate_id WHERE s.phase = 'deleted' AND g.epoch = 1")))
                    .isEqualTo(1);

            for (String table :
                    List.of("orders", "stock_movements", "hold_timers", "events", "products", "shoppers", "bans")) {
                Eventually.holds(() -> assertThat(
                                node.database().<Long>call(sql -> sql.number("SELECT COUNT(*) FROM " + table)))
                        .as(table)
                        .isZero());
            }
            assertThat(node.admin()
                            .get("/api/admin/rehearsals")
                            .page(Rehearsal.class)
                            .items())
                    .isEmpty();
            assertThat(node.admin().get("/api/admin/sales").page(Sale.class).items())
                    .isEmpty();
        }
    }
}
