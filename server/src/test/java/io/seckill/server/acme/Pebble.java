package io.seckill.server.acme;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.local.Ports;
import io.seckill.server.fixture.Eventually;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Let's Encrypt's test authority on loopback, with a DNS server of its own that knows only the names it is told. */
public final class Pebble implements AutoCloseable {
    public static final String LOOPBACK = "127.0.0.1";

    /** What a browser got, and under which certificate. */
    public record Visit(X509Certificate certificate, String answer) {}

    private final int port = Ports.free();
    private final int httpPort = Ports.free();
    private final int dnsControlPort = Ports.free();
    private final List<Process> processes = new ArrayList<>();
    private final Path folder;
    private final HttpClient client;
    private final byte[] root;

    public Pebble(Path folder, Duration certificateLife) throws Exception {
        this.folder = Files.createDirectories(folder);
        int controlPort = Ports.free();
        String dns;
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            dns = LOOPBACK + ":" + free.getLocalPort();
        }
        Process openssl = start("openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
                + " -subj /CN=pebble -addext subjectAltName=IP:127.0.0.1 -keyout own.key -out own.pem");
        assertThat(openssl.waitFor()).isZero();
        JsonObject config = JsonObject.of("certificate", "own.pem", "privateKey", "own.key", "httpPort", httpPort)
                .put("listenAddress", LOOPBACK + ":" + port)
                .put("managementListenAddress", LOOPBACK + ":" + controlPort)
                .put("certificateValidityPeriod", certificateLife.toSeconds());
        Files.writeString(
                folder.resolve("pebble.json"), JsonObject.of("pebble", config).encode());
        start("pebble-challtestsrv -http01= -https01= -tlsalpn01= -defaultIPv4= -defaultIPv6= -dns01=" + dns
                + " -management=" + LOOPBACK + ":" + dnsControlPort);
        start("pebble -config pebble.json -dnsserver " + dns);
        Eventually.holds(
                () -> assertThat(List.of(port, controlPort, dnsControlPort)).allMatch(Ports::isListening));
        client = HttpClient.newBuilder()
                .sslContext(trusting(Files.readAllBytes(folder.resolve("own.pem"))))
                .build();
        URI roots = URI.create("https://" + LOOPBACK + ":" + controlPort + "/roots/0");
        root = client.send(HttpRequest.newBuilder(roots).build(), HttpResponse.BodyHandlers.ofByteArray())
                .body();
    }

    private Process start(String command) throws IOException {
        String[] words = command.split(" ");
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(words[0] + ".log").toFile());
        builder.environment().putAll(Map.of("PEBBLE_VA_NOSLEEP", "1", "PEBBLE_AUTHZREUSE", "0"));
        processes.add(builder.start());
        return processes.getLast();
    }

    /** With these a shop listens on loopback alone, and asks no other authority. */
    public Map<String, String> settings() {
        return Map.of(
                "SECKILL_ACME_URL",
                "https://" + LOOPBACK + ":" + port + "/dir",
                "SECKILL_ACME_CA",
                folder.resolve("own.pem").toString(),
                "SECKILL_HTTP_PORT",
                Integer.toString(httpPort),
                "SECKILL_HOST",
                LOOPBACK);
    }

    /** Where it calls a name to check it. */
    public int httpPort() {
        return httpPort;
    }

    public void addName(String name) throws IOException, InterruptedException {
        tellDns("add-a", JsonObject.of("host", name, "addresses", List.of(LOOPBACK)));
    }

    public void removeName(String name) throws IOException, InterruptedException {
        tellDns("clear-a", JsonObject.of("host", name));
    }

    private void tellDns(String action, JsonObject body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://" + LOOPBACK + ":" + dnsControlPort + "/" + action))
                .POST(HttpRequest.BodyPublishers.ofString(body.encode()))
                .build();
        assertThat(client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode())
                .isEqualTo(200);
    }

    /** As a browser that trusts this authority and checks the name, on a connection and session of its own. */
    public Visit visit(String name, int httpsPort, String path) throws IOException, GeneralSecurityException {
        try (SSLSocket socket =
                (SSLSocket) trusting(root).getSocketFactory().createSocket(connect(httpsPort), name, httpsPort, true)) {
            SSLParameters checks = socket.getSSLParameters();
            checks.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(checks);
            String answer = get(socket, name, path);
            return new Visit((X509Certificate) socket.getSession().getPeerCertificates()[0], answer);
        }
    }

    /** The whole answer, over plain HTTP. */
    public static String visitPlainly(String name, int port, String target) throws IOException {
        try (Socket socket = connect(port)) {
            return get(socket, name, target);
        }
    }

    static Socket connect(int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        return socket;
    }

    private static String get(Socket socket, String name, String target) throws IOException {
        String head = "GET " + target + " HTTP/1.1\r\nHost: " + name + "\r\nConnection: close\r\n\r\n";
        socket.getOutputStream().write(head.getBytes(ISO_8859_1));
        return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }

    private static SSLContext trusting(byte[] pem) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        store.setCertificateEntry(
                "root", CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(pem)));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    @Override
    public void close() {
        client.shutdownNow();
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
