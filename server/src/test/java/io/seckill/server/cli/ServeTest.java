package io.seckill.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Status;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 3, unit = TimeUnit.MINUTES)
@Slow
class ServeTest {
    private static TestNode api;

    @BeforeAll
    static void start() {
        api = TestNode.start(Map.of("SECKILL_ROLE", "api"));
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    @Test
    void aWorkerStoresWhatAnApiNodeAcceptedAndStopsOnSigterm(@TempDir Path folder) throws Exception {
        TestSale sale = api.sale(5);
        Api shopper = api.shopper();
        String orderId = Eventually.get(() -> sale.buy(shopper), answer -> answer.status() == 202)
                .text("orderId");
        assertThat(shopper.get(sale.orderPath(orderId) + "?wait=1").text("status"))
                .isEqualTo("queued");

        Path log = folder.resolve("worker.log");
        Process worker = CommandRun.inBackground(api.environment(), log, "serve", "--role", "worker");
        try {
            Eventually.get(() -> Files.readString(log), text -> text.contains("is ready at") || !worker.isAlive());
            assertThat(worker.isAlive()).as(Files.readString(log)).isTrue();
            assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
            Eventually.holds(() -> assertThat(api.admin()
                            .get("/api/admin/status")
                            .as(Status.class)
                            .nodes())
                    .extracting(NodeStatus::role)
                    .containsExactlyInAnyOrder("api", "worker"));
            worker.destroy();
            assertThat(worker.waitFor())
                    .as("the status that the systemd unit counts as success")
                    .isEqualTo(143);
        } finally {
            worker.destroyForcibly();
        }
    }

    @Test
    void aSchemaNewerThanTheProgramIsRefused() {
        api.database().update("""
                INSERT INTO flyway_schema_history
                    (installed_rank, version, description, type, script, installed_by, execution_time, success)
                VALUES (9999, '9999', 'future', 'SQL', 'V9999__future.sql', 'test', 1, TRUE)""");
        try {
            CommandRun run = CommandRun.of(api.environment(), "serve");
            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.output())
                    .hasLineCount(1)
                    .contains("its schema (version 9999) is newer than this program; run a newer Seckill");
        } finally {
            api.database().update("DELETE FROM flyway_schema_history WHERE installed_rank = 9999");
        }
    }
}
