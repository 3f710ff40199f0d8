package io.seckill.server.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.Sale;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.web.Identity;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    @Test
    void aWarmUpRunsARehearsalAndLeavesNothingOfIt(@TempDir Path folder) throws Exception {
        Map<String, String> settings = new HashMap<>(Identity.elliptic(folder).install());
        settings.put("SECKILL_WARM_UP_SECONDS", "3");
        try (TestNode node = TestNode.start(settings)) {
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
            node.restart(Map.of("SECKILL_TLS_CERT", "", "SECKILL_TLS_KEY", "", "SECKILL_WARM_UP_SECONDS", "0"));
            assertThat(node.admin()
                            .get("/api/admin/rehearsals")
                            .page(Rehearsal.class)
                            .items())
                    .isEmpty();
            assertThat(node.admin().get("/api/admin/sales").page(Sale.class).items())
                    .isEmpty();
        }
    }

    @Test
    void aShopThatWasDownInMidSaleOpensWithoutWarmingUp() {
        try (TestNode node = TestNode.start(Map.of("SECKILL_ROLE", "worker"))) {
            try (TestNode first = node.sibling(Map.of("SECKILL_ROLE", "all"))) {
                first.sale(1);
            }
            node.database().update("UPDATE pulse SET at = 1");

            try (TestNode restarted = node.sibling(Map.of("SECKILL_ROLE", "all", "SECKILL_WARM_UP_SECONDS", ""))) {
                assertThat(restarted.database().ids("SELECT id FROM sales"))
                        .as("the sale, and no rehearsal")
                        .hasSize(1);
            }
        }
    }
}
