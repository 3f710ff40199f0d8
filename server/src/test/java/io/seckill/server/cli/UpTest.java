package io.seckill.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import io.seckill.db.local.EnvFile;
import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Slow;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code up --demo} as a process of its own, from the first start to the second. */
@Slow
class UpTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    Path home;

    private Process up;

    @AfterEach
    void stop() throws InterruptedException {
        up.destroy();
        assertThat(up.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void theDemoIsRenewedAtEachStartAndSigtermStopsEverything() throws Exception {
        Map<String, String> first = start();
        List<Sale> firstSales = sales(first);
        assertThat(firstSales).extracting(Sale::state).containsExactlyInAnyOrder(SaleState.OPEN, SaleState.SCHEDULED);
        assertThat(contentOf(home.resolve("up.log").toFile()))
                .contains(first.get("SECKILL_URL"), first.get("SECKILL_ADMIN_PASSWORD"), Demo.SHOPPER_PHONE, "curl")
                .contains("./seckill console --home ")
                .doesNotContain(" INFO ");
        assertThat(CommandRun.of("up", "--home", home.toString()).output())
                .contains("already in use by process " + up.pid());
        assertThat(CommandRun.of("audit", "--home", home.toString()).output())
                .contains("Sales audited: 2. All are balanced.");

        List<ProcessHandle> children = up.children().toList();
        stop();
        assertThat(children).hasSizeGreaterThanOrEqualTo(3).noneMatch(ProcessHandle::isAlive);

        List<Sale> sales = sales(start());
        assertThat(sales)
                .extracting(Sale::state)
                .containsExactly(SaleState.SCHEDULED, SaleState.OPEN, SaleState.ENDED, SaleState.ENDED);
        assertThat(sales.subList(2, 4))
                .extracting(Sale::id)
                .isEqualTo(firstSales.stream().map(Sale::id).toList());
    }

    private Map<String, String> start() throws IOException {
        Path log = home.resolve("up.log");
        up = CommandRun.inBackground(Map.of(), log, "up", "--demo", "--port=0", "--home=" + home);
        await().atMost(PATIENCE)
                .until(() -> !up.isAlive() || Files.readString(log).contains("Ctrl-C"));
        assertThat(up.isAlive()).as(Files.readString(log)).isTrue();
        return EnvFile.read(EnvFile.in(home));
    }

    private static List<Sale> sales(Map<String, String> variables) {
        return AdminClient.all(Admin.signIn(URI.create(variables.get("SECKILL_URL")), variables)
                .sales()::list);
    }
}
