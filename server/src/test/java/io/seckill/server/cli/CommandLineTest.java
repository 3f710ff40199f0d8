package io.seckill.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    @Test
    void theHelpListsEveryCommand() {
        CommandRun help = CommandRun.of("--help");
        assertThat(help.exitCode()).isZero();
        assertThat(help.output()).contains(" up ", " services ", " serve ", " audit ", " bench ", " drill ", " test ");
    }

    @ParameterizedTest
    @CsvSource({
        "upp, 2, Did you mean",
        "up --port 70000, 2, --port must be from 0 to 65535",
        "audit --url shop.example, 2, expected an address such as",
        "verify-draw s_1, 2, expected an address such as",
        "audit --url http://127.0.0.1:1, 1, SECKILL_ADMIN_PASSWORD",
        "serve --role cashier, 2, expected api",
        "serve, 1, SECKILL_MYSQL_URL"
    })
    void aMistakeIsNamedWithoutAStackTrace(String line, int exitCode, String cause) {
        CommandRun run = CommandRun.of(line.split(" "));
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.output()).startsWith("seckill: ").contains(cause).doesNotContain("\tat ");
    }

    @Test
    void aBusyPortOrAnEmptyHomeStartsNothing(@TempDir Path home) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());
            assertThat(CommandRun.of("up", "--home", home.toString(), "--port", port))
                    .isEqualTo(new CommandRun(
                            1, "seckill: Port " + port + " is already in use. Choose another with --port.\n"));
        }
        assertThat(CommandRun.of("audit", "--home", home.toString()).output()).contains("holds no Seckill data");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void theAuditFailsOnceAnOrderIsMissing() {
        try (TestNode node = TestNode.start(Map.of())) {
            TestSale sale = node.sale(5);
            sale.hold(node.shopper(), 1);
            sale.settledBooks();
            String[] audit = {"audit", "--url", node.url().toString()};

            CommandRun balanced = CommandRun.of(node.environment(), audit);
            assertThat(balanced.output()).containsPattern(sale.id() + " +open +5 +4 +0 +1 +0 +0 +ok");
            assertThat(balanced.exitCode()).isZero();

            node.database().update("DELETE FROM orders WHERE sale_id = ?", sale.number());
            CommandRun off = CommandRun.of(node.environment(), audit);
            assertThat(off.output()).containsPattern(sale.id() + ".* OFF ");
            assertThat(off.exitCode()).isEqualTo(1);
        }
    }
}
