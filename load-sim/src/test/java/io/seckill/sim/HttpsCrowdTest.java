package io.seckill.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.db.local.Ports;
import io.seckill.model.client.AdminClient;
import io.seckill.model.shop.ShopPlace;
import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import io.seckill.server.deploy.Certificates;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.sim.admin.Address;
import io.seckill.sim.admin.Entrance;
import io.seckill.sim.admin.Stop;
import io.seckill.sim.admin.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class HttpsCrowdTest {
    private final TestNode node = TestNode.shared();
    private final Map<String, String> environment =
            Map.of("SECKILL_ADMIN_TOKEN", node.admin().token());
    private final AtomicInteger connections = new AtomicInteger();

    @TempDir
    Path home;

    @AfterEach
    void servePlainHttpAgain() {
        statePublicUrl(node.url().toString());
    }

    @Test
    @Slow
    void eachShopperMakesAConnectionOfTheirOwnToTheShopsPublicAddress() throws Exception {
        Certificates made = Certificates.generate(home.resolve("tls"));
        try (TestNode secure = node.sibling(Map.of(
                        "SECKILL_TLS_CERT", made.certificate().toString(),
                        "SECKILL_TLS_KEY", made.key().toString()));
                ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Thread.startVirtualThread(() -> relay(door, secure.url().getPort()));
            statePublicUrl("https://127.0.0.1:" + door.getLocalPort());

            Simulation simulation = simulate(made, "--scenario shopping --shoppers 30 --stock 5 --connections 4");

            assertThat(simulation.overHttps()).isTrue();
            assertThat(simulation.runs().getFirst().steps())
                    .extracting(Run.Step::name, Run.Step::answers, Run.Step::errors)
                    .containsExactly(
                            tuple("read the sale", 90L, 0L),
                            tuple("buy", 30L, 0L),
                            tuple("wait for the result", 5L, 0L));
            assertThat(connections)
                    .as("the shoppers', and one to check the address")
                    .hasValue(31);
        }
    }

    @Test
    void aPublicAddressThatDoesNotLeadToThisServerGetsNoCrowd() {
        statePublicUrl("https://127.0.0.1:" + Ports.free());
        try (Target target = new Target(Address.of(node.url().toString(), home, environment), true, _ -> {})) {
            Entrance entrance = Entrance.find(target, new Stop());

            assertThat(entrance.shop()).isEqualTo(node.url());
            assertThat(entrance.remark().orElseThrow()).contains("cannot be reached");
        }
    }

    private void statePublicUrl(String url) {
        AdminClient.withToken(node.url(), node.admin().token()).shop().editPlace(new ShopPlace(null, url, null));
    }

    /** In a JVM of its own, which trusts the authority in the way that the manual gives. */
    private Simulation simulate(Certificates made, String options) throws Exception {
        Path trusted = home.resolve("trusted.jks");
        try (InputStream pem = Files.newInputStream(made.authority());
                OutputStream file = Files.newOutputStream(trusted)) {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry(
                    "shop", CertificateFactory.getInstance("X.509").generateCertificate(pem));
            store.store(file, "public".toCharArray());
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                Main.class.getName(),
                "--home",
                home.toString()));
        command.addAll(List.of((options + " --no-warm-up --force --url " + node.url()).split(" ")));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("JAVA_TOOL_OPTIONS", "-Djavax.net.ssl.trustStore=" + trusted);
        Process simulator = builder.start();
        String output = new String(simulator.getInputStream().readAllBytes(), UTF_8);
        assertThat(simulator.waitFor()).as(output).isZero();
        return new History(home).list().getFirst();
    }

    private void relay(ServerSocket door, int port) {
        try {
            while (true) {
                Socket shopper = door.accept();
                Socket shop = new Socket(door.getInetAddress(), port);
                connections.incrementAndGet();
                Thread.startVirtualThread(() -> copy(shopper, shop));
                Thread.startVirtualThread(() -> copy(shop, shopper));
            }
        } catch (IOException _) {
            // The test has closed the door.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException _) {
            // The other side has hung up.
        }
    }
}
