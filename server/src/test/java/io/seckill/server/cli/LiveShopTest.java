package io.seckill.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.seckill.db.local.EnvFile;
import io.seckill.db.local.Ports;
import io.seckill.model.client.AdminClient;
import io.seckill.server.acme.Domain;
import io.seckill.server.acme.Pebble;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code up --domain}. */
class LiveShopTest {
    private static final String SHOP = "shop.test";
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    Path folder;

    @Test
    void aNameIsTakenInAnySpellingAndNothingElseIs() {
        assertThat(Domain.parse(" Shop.Test. ").name()).isEqualTo(SHOP);
        assertThat(Domain.parse("秒杀.test").name()).matches("xn--\\w+\\.test");
        for (String typed :
                List.of("", "https://shop.test", "shop.test:443", "*.test", "127.0.0.1", "a..test", "../a")) {
            assertThatIllegalArgumentException().as(typed).isThrownBy(() -> Domain.parse(typed));
        }
    }

    @Test
    void whatALiveShopCannotHaveIsRefusedBeforeAnythingStarts() throws IOException {
        assertThat(refusal(Map.of(), "--demo")).contains("A live shop has no demo");
        assertThat(refusal(Map.of("SECKILL_DEMO", "true"))).contains("SECKILL_DEMO is for trying Seckill out");
        assertThat(refusal(Map.of("SECKILL_ADMIN_HOST", "127.0.0.2"))).contains("keeps the admin API on this machine");
        assertThat(refusal(Map.of("SECKILL_PUBLIC_URL", "https://shop.test.old.test")))
                .contains("but this shop is https://shop.test.");
        assertThat(refusal(Map.of("SECKILL_HTTP_PORT", "eighty"))).contains("SECKILL_HTTP_PORT must be a port");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());
            for (String name : List.of("SECKILL_PORT", "SECKILL_HTTP_PORT", "SECKILL_ADMIN_PORT")) {
                assertThat(refusal(Map.of(name, port))).contains("Cannot listen on port " + port, name);
            }
            assertThat(refusal(Map.of("SECKILL_PORT", port, "SECKILL_ADMIN_PORT", port)))
                    .contains("must differ");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theDemoAndALiveShopNeverShareAHome() throws IOException {
        Files.writeString(folder.resolve("home.properties"), "demo-shopper.password=1234\n");
        assertThat(refusal(Map.of())).contains("holds the demo's products");

        Files.createDirectory(folder.resolve("certificates"));
        assertThat(CommandRun.of("up", "--demo", "--port=0", "--home=" + folder).output())
                .contains("holds a live shop");
    }

    @Test
    @Slow
    void aShopGoesLiveAndRenewsThroughAFailure() throws Exception {
        Path home = folder.resolve("home");
        Path log = folder.resolve("up.log");
        int port = Ports.free();
        try (Pebble pebble = new Pebble(folder.resolve("pebble"), Duration.ofSeconds(30))) {
            pebble.addName(SHOP);
            Map<String, String> settings = new HashMap<>(pebble.settings());
            settings.put("SECKILL_ADMIN_PORT", "0");
            Process up = CommandRun.inBackground(
                    settings, log, "up", "--domain=" + SHOP, "--port=" + port, "--home=" + home);
            try {
                await().atMost(PATIENCE)
                        .until(() -> !up.isAlive() || Files.readString(log).contains("Ctrl-C"));
                assertThat(up.isAlive()).as(Files.readString(log)).isTrue();
                Map<String, String> local = EnvFile.read(EnvFile.in(home));
                URI adminUrl = URI.create(local.get("SECKILL_URL"));
                String origin = "https://" + SHOP + ":" + port;
                assertThat(Files.readString(log))
                        .contains("you accept its terms", "ready at " + origin, "ssh -N -L " + adminUrl.getPort());
                assertThat(Pebble.visitPlainly(SHOP, pebble.httpPort(), "/")).contains("location: " + origin + "/\r\n");
                AdminClient admin = Admin.signIn(adminUrl, local);
                assertThat(AdminClient.all(admin.sales()::list)).isEmpty();

                pebble.removeName(SHOP);
                await().atMost(PATIENCE).until(() -> Files.readString(log).contains("the name does not lead here"));
                Path file = home.resolve("certificates/127.0.0.1/shop.test.pem");
                String old = Files.readString(file);
                pebble.addName(SHOP);
                Eventually.holds(() -> assertThat(Files.readString(file)).isNotEqualTo(old));

                await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> {
                    assertThat(pebble.visit(SHOP, port, "/health/ready").answer())
                            .startsWith("HTTP/1.1 200")
                            .doesNotContain("certificate_not_renewed");
                    assertThat(pebble.visit(SHOP, port, "/api/sign-in-options").answer())
                            .contains("\"signUp\":\"verified\"");
                    for (String hidden : List.of("/api/admin/sales", "/api/admin/metrics", "/demo-mail")) {
                        assertThat(pebble.visit(SHOP, port, hidden).answer()).startsWith("HTTP/1.1 404");
                    }
                });
                Eventually.holds(() -> assertThat(home.resolve("backups")).isNotEmptyDirectory());
            } finally {
                up.destroy();
                assertThat(up.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            }
            assertThat(Files.readString(log)).doesNotContain("\tat ");
        }
    }

    private String refusal(Map<String, String> changes, String... options) {
        Map<String, String> settings = new HashMap<>(Map.of("SECKILL_HOST", Pebble.LOOPBACK));
        // Were a check to let the start go on, it would still reach no authority.
        settings.put("SECKILL_ACME_URL", "https://127.0.0.1:" + Ports.free() + "/dir");
        List.of("SECKILL_PORT", "SECKILL_HTTP_PORT", "SECKILL_ADMIN_PORT").forEach(name -> settings.put(name, "0"));
        settings.putAll(changes);
        CommandRun run = CommandRun.of(
                settings,
                Stream.concat(Stream.of("up", "--domain=" + SHOP, "--home=" + folder), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(run.exitCode()).isNotZero();
        return run.output();
    }
}
