package io.seckill.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.local.Ports;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Dockerfile's own commands, run without a container engine on no more files than an engine would be sent. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ImageTest {
    private static final Path CHECKOUT = Path.of("..");

    @TempDir
    Path context;

    @TempDir
    Path logs;

    @BeforeEach
    void copyWhatTheEngineIsSent() throws Exception {
        ProcessBuilder copy = new ProcessBuilder("cp", "-R", "--parents", "-t", context.toString());
        Files.readAllLines(CHECKOUT.resolve("deploy/Dockerfile.dockerignore")).stream()
                .filter(line -> line.startsWith("!"))
                .forEach(line -> copy.command().add(line.substring(1)));
        succeed(copy.directory(CHECKOUT.toFile()));
    }

    @Test
    void theEngineIsSentEveryModuleThatMavenLooksFor() throws IOException {
        List<String> modules = Files.readAllLines(context.resolve("pom.xml")).stream()
                .filter(line -> line.contains("<module>"))
                .map(line -> line.replaceAll("</?module>", "").strip())
                .toList();
        assertThat(modules)
                .contains("server")
                .allSatisfy(
                        module -> assertThat(context.resolve(module, "pom.xml")).exists());
    }

    @Test
    @Slow
    void whatItBuildsPassesItsHealthCheckAndStoresAnOrder() throws Exception {
        succeed(new ProcessBuilder("sh", "-c", instruction("RUN")).directory(context.toFile()));
        String check = instruction("HEALTHCHECK");
        ProcessBuilder health = new ProcessBuilder(new JsonArray(check.substring(check.indexOf('[')))
                .stream().map(String::valueOf).toList());
        String port = Integer.toString(Ports.free());
        health.environment().put("SECKILL_PORT", port);
        assertThat(health.start().waitFor()).as("with no node").isNotZero();

        try (TestNode api = TestNode.start(Map.of("SECKILL_ROLE", "api"))) {
            Path log = logs.resolve("node.log");
            ProcessBuilder serve =
                    new ProcessBuilder(context.resolve("release/seckill").toString(), "serve");
            serve.environment().putAll(api.environment());
            serve.environment()
                    .putAll(Map.of("SECKILL_ROLE", "all", "SECKILL_PORT", port, "SECKILL_WARM_UP_SECONDS", "0"));
            Process node =
                    serve.redirectErrorStream(true).redirectOutput(log.toFile()).start();
            try {
                Eventually.get(() -> health.start().waitFor() == 0 || !node.isAlive(), settled -> settled);
                assertThat(node.isAlive()).as(Files.readString(log)).isTrue();
                TestSale sale = api.sale(1);
                Api shopper = api.shopper();
                String orderId = Eventually.get(() -> sale.buy(shopper), answer -> answer.status() == 202)
                        .text("orderId");
                assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
            } finally {
                node.destroyForcibly().waitFor();
            }
        }
    }

    private static String instruction(String name) throws IOException {
        return Files.readString(CHECKOUT.resolve("deploy/Dockerfile"))
                .replace("\\\n", "")
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .map(line -> line.substring(name.length()))
                .findFirst()
                .orElseThrow();
    }

    private void succeed(ProcessBuilder command) throws Exception {
        Path log = logs.resolve("command.log");
        int status = command.redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
    }
}
