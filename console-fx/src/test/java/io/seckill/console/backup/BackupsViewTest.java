package io.seckill.console.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class BackupsViewTest {
    @Test
    void anOwnerDecidesAPaymentAndReopensTheShop(@TempDir Path home) throws Exception {
        try (TestNode node = TestNode.start(Map.of())) {
            long nowMillis = System.currentTimeMillis();
            node.database()
                    .update("INSERT INTO restores VALUES (?, ?, NULL)", nowMillis - 3_600_000, nowMillis - 7_200_000);
            node.database().update("""
                    INSERT INTO restore_findings (id, provider, charge, refund, order_id, amount_minor, currency, state) VALUES
                        (1, 'stripe', 'pi_first', '', 'o_1f40c2a7e1b40000_1000000100402', 4900, 'EUR', 'recorded'),
                        (2, 'stripe', 'pi_second', '', NULL, 4900, 'EUR', 'undecided'),
                        (3, 'stripe', 'pi_third', '', NULL, 9800, 'EUR', 'refunded'),
                        (4, 'stripe', 'pi_third', 're_third', NULL, 9800, 'EUR', 'refunded')""");
            node.restart(Map.of("SECKILL_BACKUP_DIR", home.resolve("backups").toString()));
            try (User owner = User.beside(node, home).onLaptop()) {
                owner.click("go-settings")
                        .click("backups")
                        .holdsRows("later-transactions", 4)
                        .screenshot("standby");
                assertThat(owner.layoutFaults()).isEmpty();
                assertThat(owner.unnamedControls()).isEmpty();

                owner.clickText("pi_second").click("decide").choose("action", "It pays a held order");
                owner.type("orderId", "1234")
                        .click("submit")
                        .isAtFault("orderId")
                        .screenshot("decide");
                owner.choose("action", "Leave it: served by hand, or another shop's")
                        .click("submit");
                owner.sees("Settled by hand");

                owner.click("reopen")
                        .click("submit")
                        .sees("Confirm first that the old shop is gone.")
                        .screenshot("reopen");
                owner.click("oldShopIsGone")
                        .click("submit")
                        .reads("backup-state", "Up to date")
                        .screenshot("backups");
                assertThat(owner.findsNo("reopen").layoutFaults()).isEmpty();
            }
        }
    }
}
