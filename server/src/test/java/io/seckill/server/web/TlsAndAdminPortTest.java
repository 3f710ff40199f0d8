package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.local.Ports;
import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Settings;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsAndAdminPortTest {
    @TempDir
    static Path folder;

    private static Identity rsa;
    private static Identity elliptic;

    @BeforeAll
    static void makeCertificates() throws Exception {
        rsa = Identity.rsa(folder);
        elliptic = Identity.elliptic(folder);
    }

    @Test
    void bothPortsSpeakTlsAndOnlyTheAdminPortServesStaff() throws IOException {
        int adminPort = Ports.free();
        Map<String, String> settings = new HashMap<>(rsa.install());
        settings.put("SECKILL_ADMIN_PORT", Integer.toString(adminPort));
        settings.putAll(Map.of("SECKILL_TRUSTED_PROXIES", "", "SECKILL_CONNECTIONS_PER_ADDRESS", "1"));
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

            assertThatStreamsMeetTheGuards(node);

            elliptic.install();

            Eventually.holds(() -> assertThat(servesElliptic(port) && servesElliptic(adminPort))
                    .as("the renewed certificate is served")
                    .isTrue());
        }
    }

    private static void assertThatStreamsMeetTheGuards(TestNode node) throws IOException {
        Eventually.get(node.parts().door().load()::connections, count -> count == 0);
        try (RawHttp2 browser = new RawHttp2(rsa.client(), node.url().getPort())) {
            String session = "cookie: seckill_access=" + node.shopper().token();
            browser.call("GET /api/orders", "cookie: first=1", session, "origin: https://localhost")
                    .expect(200);
            browser.call("GET /api/orders", session, "origin: https://other.example")
                    .expect(ErrorCode.UNAUTHENTICATED);
            assertThat(browser.call("GET /").expect(200).header("content-security-policy"))
                    .contains("script-src 'self'");

            for (int i = 0; i < Call.PROXY_FACTOR; i++) {
                browser.upload("POST /api/sessions", "{");
            }
            browser.call("GET /api/sales").expect(ErrorCode.RATE_LIMITED);
            browser.awaitClose();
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
        assertThatThrownBy(() -> new Tls(Buffer.buffer(rsa.chain()), Buffer.buffer(elliptic.key())).identity(vertx))
                .hasMessageContaining("SECKILL_TLS_KEY");
        assertThatThrownBy(() -> new Tls(Buffer.buffer("text"), Buffer.buffer(rsa.key())).identity(vertx))
                .hasMessageContaining("PEM certificate");

        Map<String, String> environment = new HashMap<>(TestNode.shared().environment());
        environment.put("SECKILL_TLS_CERT", folder.resolve("missing.pem").toString());
        assertThatThrownBy(() -> Tls.read(Settings.from(environment)))
                .hasMessageContainingAll("SECKILL_TLS_CERT", "missing.pem");
    }
}
