package io.seckill.server.acme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.db.local.Ports;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestServices;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Vertx;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Certificates from a real ACME server, served by a real node. */
class CertificatesTest {
    private static final String SHOP = "shop.test";
    private static final InstantSource DAY_61 = InstantSource.offset(InstantSource.system(), Duration.ofDays(61));
    private static Pebble pebble;

    @TempDir
    Path home;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        pebble = new Pebble(folder, Duration.ofDays(90));
        pebble.addName(SHOP);
    }

    @AfterAll
    static void stop() {
        pebble.close();
    }

    @Test
    void aCertificateIsObtainedKeptAndRenewedWhileTheNodeServes() throws Exception {
        Path folder = Files.createDirectories(home.resolve("verification"));
        Files.writeString(folder.resolve("MP_verify_a1.txt"), "a1");
        String file;
        try (Certificates certificates = open(SHOP, Map.of())) {
            file = certificates.file().toString();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(certificates.file())))
                    .isEqualTo("rw-------");
        }
        int adminPort = Ports.free();
        Map<String, String> tls = new HashMap<>(Map.of("SECKILL_TLS_CERT", file, "SECKILL_TLS_KEY", file));
        tls.putAll(Map.of("SECKILL_ADMIN_PORT", Integer.toString(adminPort), "SECKILL_ADMIN_PLAIN", "true"));
        try (TestNode node = TestNode.start(tls, VerificationFiles.of(home).routes())) {
            int port = node.url().getPort();
            Pebble.Visit first = pebble.visit(SHOP, port, "/MP_verify_a1.txt");
            assertThat(first.answer()).contains("text/plain").endsWith("\r\n\r\na1");
            assertThat(pebble.visit(SHOP, port, "/api/admin/metrics").answer()).startsWith("HTTP/1.1 404");
            assertThat(Pebble.visitPlainly(SHOP, adminPort, "/api/admin/metrics"))
                    .startsWith("HTTP/1.1 401");
            Troubles troubles = node.parts().troubles();

            // A restart needs no authority, and a renewal that fails leaves the certificate in service.
            try (Certificates certificates = open(SHOP, absentAuthority())) {
                certificates.keepRenewed(troubles, DAY_61);
                Pebble.Visit failing = Eventually.get(
                        () -> pebble.visit(SHOP, port, "/health/ready"),
                        visit -> visit.answer().contains("certificate_not_renewed"));
                assertThat(failing.answer()).startsWith("HTTP/1.1 200");
                assertThat(failing.certificate()).isEqualTo(first.certificate());
            }
            try (Certificates certificates = open(SHOP, Map.of())) {
                certificates.keepRenewed(troubles, DAY_61);
                X509Certificate renewed = Eventually.get(
                                () -> pebble.visit(SHOP, port, "/health/ready"),
                                visit -> !visit.certificate().equals(first.certificate())
                                        && !visit.answer().contains("certificate_not_renewed"))
                        .certificate();
                assertThat(renewed.getPublicKey())
                        .isNotEqualTo(first.certificate().getPublicKey());
            }
        }
    }

    @Test
    void aRefusalNamesItsCause() throws Exception {
        assertThatThrownBy(() -> open("unknown.test", Map.of()))
                .isInstanceOf(NoCertificate.class)
                .hasMessageContainingAll("for unknown.test: the name does not lead here", "could not resolve");

        Map<String, String> elsewhere = Map.of("SECKILL_HTTP_PORT", Integer.toString(Ports.free()));
        Vertx other = Vertx.vertx();
        try {
            other.createHttpServer()
                    .requestHandler(
                            request -> request.response().setStatusCode(404).end())
                    .listen(pebble.httpPort(), Pebble.LOOPBACK)
                    .await();
            assertThatThrownBy(() -> open(SHOP, elsewhere)).hasMessageContaining("the name leads to another server");
        } finally {
            other.close().await();
        }

        assertThatThrownBy(() -> open(SHOP, absentAuthority())).hasMessageContaining("cannot reach https://127.0.0.1");
        assertThatThrownBy(() -> open(SHOP, Map.of("SECKILL_ACME_CA", "")))
                .hasMessageContainingAll("is not trusted", "SECKILL_ACME_CA");
        URI directory = URI.create(pebble.settings().get("SECKILL_ACME_URL"));
        assertThatThrownBy(() -> open(SHOP, Map.of("SECKILL_ACME_URL", directory + "-mistyped")))
                .hasMessageContaining("-mistyped failed: HTTP 404");
        assertThatThrownBy(() -> open(SHOP, Map.of("SECKILL_ACME_CA", home + "/none.pem")))
                .isInstanceOf(SettingsException.class);
    }

    @Test
    void theHttpPortServesVerificationFilesAndSendsTheRestOnToTheShopsOwnName() throws Exception {
        Path folder = Files.createDirectories(home.resolve("verification"));
        Files.writeString(folder.resolve("MP_verify_a1.txt"), "a1");
        Files.writeString(folder.resolve("page.html"), "<p>");
        Files.write(folder.resolve("large.txt"), new byte[16 * 1024 + 1]);
        Files.createSymbolicLink(folder.resolve("link.txt"), Files.writeString(home.resolve("secret"), "s"));
        VerificationFiles files = VerificationFiles.of(home);
        assertThat(files.byPath()).containsOnlyKeys("/MP_verify_a1.txt");

        Vertx vertx = Vertx.vertx();
        List<Socket> held = new ArrayList<>();
        try {
            new HttpPort("https://" + SHOP, files).listen(vertx, Pebble.LOOPBACK, pebble.httpPort());
            while (held.size() < HttpPort.MAX_CONNECTIONS) {
                held.add(Pebble.connect(pebble.httpPort()));
            }
            assertThat(Pebble.visitPlainly(SHOP, pebble.httpPort(), "/MP_verify_a1.txt"))
                    .startsWith("HTTP/1.1 200")
                    .endsWith("\r\n\r\na1");
            assertThat(held.getFirst().getInputStream().read()).isEqualTo(-1);
            assertThat(Pebble.visitPlainly("other.test", pebble.httpPort(), "/sale.html?id=1"))
                    .startsWith("HTTP/1.1 308")
                    .contains("location: https://shop.test/sale.html?id=1\r\n");
            assertThat(Pebble.visitPlainly(SHOP, pebble.httpPort(), ".other.test"))
                    .contains("location: https://shop.test/\r\n");
        } finally {
            for (Socket socket : held) {
                socket.close();
            }
            vertx.close().await();
        }
    }

    private static Map<String, String> absentAuthority() {
        return Map.of("SECKILL_ACME_URL", "https://127.0.0.1:" + Ports.free() + "/dir");
    }

    private Certificates open(String name, Map<String, String> changes) {
        Map<String, String> settings = new HashMap<>(TestServices.environment());
        settings.put("SECKILL_PUBLIC_URL", "https://" + name);
        settings.putAll(pebble.settings());
        settings.putAll(changes);
        return new Certificates(Domain.parse(name), home, Settings.from(settings), VerificationFiles.of(home));
    }
}
