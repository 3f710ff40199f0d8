package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.local.Ports;
import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Settings;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsAndAdminPortTest {
    private static final String PASSWORD = "for-the-test";

    @TempDir
    static Path folder;

    private static Identity rsa;
    private static Identity elliptic;

    /** A self-signed certificate, and a client's context that trusts it alone. */
    private record Identity(String chain, String key, SSLContext client) {
        static Identity make(String algorithm) throws IOException, InterruptedException, GeneralSecurityException {
            Path file = folder.resolve(algorithm + ".p12");
            String keytool =
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
            Process process = new ProcessBuilder(
                            keytool,
                            "-genkeypair",
                            "-alias",
                            "node",
                            "-keyalg",
                            algorithm,
                            "-dname",
                            "CN=localhost",
                            "-keystore",
                            file.toString(),
                            "-storepass",
                            PASSWORD)
                    .start();
            assertThat(process.waitFor()).isZero();
            KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext client = SSLContext.getInstance("TLS");
            client.init(null, trust.getTrustManagers(), null);
            return new Identity(
                    pem("CERTIFICATE", store.getCertificate("node").getEncoded()),
                    pem(
                            "PRIVATE KEY",
                            store.getKey("node", PASSWORD.toCharArray()).getEncoded()),
                    client);
        }

        private static String pem(String label, byte[] bytes) {
            return "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END "
                    + label + "-----\n";
        }

        Map<String, String> install() throws IOException {
            return Map.of(
                    "SECKILL_TLS_CERT",
                            Files.writeString(folder.resolve("chain.pem"), chain)
                                    .toString(),
                    "SECKILL_TLS_KEY",
                            Files.writeString(folder.resolve("key.pem"), key).toString());
        }

        Answer call(int port, String methodAndPath, String... headers) throws IOException {
            try (RawConnection connection =
                    new RawConnection(client.getSocketFactory().createSocket("127.0.0.1", port))) {
                return connection.call(methodAndPath, headers);
            }
        }
    }

    @BeforeAll
    static void makeCertificates() throws Exception {
        rsa = Identity.make("RSA");
        elliptic = Identity.make("EC");
    }

    @Test
    void bothPortsSpeakTlsAndOnlyTheAdminPortServesStaff() throws IOException {
        int adminPort = Ports.free();
        Map<String, String> settings = new HashMap<>(rsa.install());
        settings.put("SECKILL_ADMIN_PORT", Integer.toString(adminPort));
        try (TestNode node = TestNode.shared().sibling(settings)) {
            int port = node.url().getPort();
            String staff = "Authorization: Bearer " + node.admin().token();

            assertThat(rsa.call(port, "GET /api/sales").expect(200).header("Strict-Transport-Security"))
                    .startsWith("max-age=");
            for (String route : new String[] {"GET /api/admin/sales", "GET /api/admin/metrics"}) {
                rsa.call(port, route, staff).expect(ErrorCode.NOT_FOUND);
                rsa.call(adminPort, route, staff).expect(200);
                rsa.call(adminPort, route).expect(ErrorCode.UNAUTHENTICATED);
            }
            rsa.call(port, "POST /api/admin/sessions").expect(ErrorCode.NOT_FOUND);
            rsa.call(port, "GET /health/live").expect(200);
            rsa.call(adminPort, "GET /health/live").expect(200);
            try (RawConnection plain = new RawConnection(node)) {
                assertThatThrownBy(() -> plain.call("GET /api/sales")).isInstanceOf(IOException.class);
            }

            elliptic.install();

            Eventually.holds(() -> assertThat(servesElliptic(port) && servesElliptic(adminPort))
                    .as("the renewed certificate is served")
                    .isTrue());
        }
    }

    @Test
    void aLoopbackListenerServesShoppersBesideTheRealOne() throws IOException {
        TestNode node = TestNode.shared();
        try (Listeners second = node.parts().listenOnLoopback();
                RawConnection connection =
                        new RawConnection(new Socket(node.url().getHost(), second.port()))) {
            assertThat(second.port()).isNotEqualTo(node.url().getPort());
            connection.call("GET /api/sales").expect(200);
            connection.call("GET /api/admin/sales").expect(ErrorCode.NOT_FOUND);
        }
        node.anonymous().get("/api/sales").expect(200);
    }

    private static boolean servesElliptic(int port) {
        try {
            return elliptic.call(port, "GET /api/sales").status() == 200;
        } catch (IOException notYet) {
            return false;
        }
    }

    @Test
    void wrongFilesAreNamed() {
        var vertx = TestNode.shared().parts().vertx();
        assertThatThrownBy(() -> new Tls(Buffer.buffer(rsa.chain), Buffer.buffer(elliptic.key)).options(vertx))
                .hasMessageContaining("SECKILL_TLS_KEY");
        assertThatThrownBy(() -> new Tls(Buffer.buffer("text"), Buffer.buffer(rsa.key)).options(vertx))
                .hasMessageContaining("PEM certificate");

        Map<String, String> environment = new HashMap<>(TestNode.shared().environment());
        environment.put("SECKILL_TLS_CERT", folder.resolve("missing.pem").toString());
        assertThatThrownBy(() -> Tls.read(Settings.from(environment)))
                .hasMessageContainingAll("SECKILL_TLS_CERT", "missing.pem");
    }
}
