package io.seckill.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.seckill.db.local.Ports;
import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.defence.NewBan;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Status;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.net.PemTrustOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shipped configuration, in a real nginx before two nodes. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
@Slow
class NginxTest {
    private static final int BUYERS = 4;
    private static final int STOCK = 100_000;

    private static Certificates certificates;
    private static TestNode first;
    private static TestNode second;
    private static Nginx nginx;
    private static HttpClient client;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        certificates = Certificates.generate(folder.resolve("tls"));
        // Ports that no outgoing connection can take while a node restarts.
        first = TestNode.start(Map.of("SECKILL_PORT", Integer.toString(Ports.free())));
        second = first.sibling(Map.of("SECKILL_PORT", Integer.toString(Ports.free())));
        nginx = Nginx.start(
                folder, certificates, first.url().getPort(), second.url().getPort(), Map.of());
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(
                null,
                new PemTrustOptions()
                        .addCertPath(certificates.authority().toString())
                        .getTrustManagerFactory(first.parts().vertx())
                        .getTrustManagers(),
                null);
        client = HttpClient.newBuilder().sslContext(trusting).build();
    }

    @AfterAll
    static void stop() {
        if (nginx != null) {
            nginx.close();
        }
        second.close();
        first.close();
    }

    @Test
    void bothNodesShareTheRequests() {
        Map<String, Long> before = Eventually.get(NginxTest::requestsByNode, nodes -> nodes.size() == 2);
        AtomicLong sent = new AtomicLong();

        // For a moment nginx avoids a node that another test has restarted, or that has had its stream.
        Eventually.holds(() -> {
            for (int i = 0; i < 20; i++) {
                send(to(nginx, "/api/sales")).expect(200);
            }
            long share = Math.max(50, sent.addAndGet(20) / 4);
            assertThat(requestsByNode())
                    .hasSize(2)
                    .allSatisfy((node, requests) ->
                            assertThat(requests - before.getOrDefault(node, 0L)).isGreaterThan(share));
        });
    }

    private static Map<String, Long> requestsByNode() {
        Map<String, Long> requests = new HashMap<>();
        for (NodeStatus node :
                first.admin().get("/api/admin/status").as(Status.class).nodes()) {
            requests.put(node.id(), node.requests());
        }
        return requests;
    }

    @Test
    void assetsAreCachedAndPagesAreNot() {
        Answer page = send(to(nginx, "/")).expect(200);
        assertThat(page.header("X-Cache")).isNull();
        assertThat(page.header("Strict-Transport-Security"))
                .as("the node knows of the TLS")
                .isNotNull();
        String asset = Pattern.compile("/assets/[^\"]+")
                .matcher(page.text())
                .results()
                .findFirst()
                .orElseThrow()
                .group();

        Answer fetched = send(to(nginx, asset)).expect(200);
        assertThat(fetched.header("X-Cache")).isEqualTo("MISS");
        assertThat(send(to(nginx, asset).header("Accept-Encoding", "gzip")).header("Content-Encoding"))
                .isEqualTo("gzip");
        Answer cached = send(to(nginx, asset)).expect(200);
        assertThat(cached.header("X-Cache")).isEqualTo("HIT");
        assertThat(cached.body()).isEqualTo(fetched.body());
    }

    @Test
    void aFairStartsLineIsCachedAndStillMoves() {
        TestSale sale = first.sale(first.fairStart(1));
        String path = "/api/sales/" + sale.id() + "/line";
        Eventually.holds(() ->
                assertThat(send(to(nginx, path)).expect(200).header("X-Cache")).isEqualTo("HIT"));

        sale.buy(first.shopper()).expect(202);

        Eventually.holds(() -> assertThat(send(to(nginx, path))
                        .as(LineStatus.class)
                        .of(sale.id())
                        .counts()
                        .lobby())
                .isOne());
    }

    @Test
    void plainHttpIsSentToHttps() {
        Answer answer = send(HttpRequest.newBuilder(nginx.plainUrl().resolve("/sale.html?id=1")));
        assertThat(answer.expect(308).header("Location")).isEqualTo("https://127.0.0.1/sale.html?id=1");
    }

    @Test
    void liveFramesArriveWhileTheStreamIsOpen() throws Exception {
        HttpRequest request = as(first.admin(), to(nginx, "/api/admin/live")).build();
        try (Stream<String> lines = client.send(request, BodyHandlers.ofLines()).body()) {
            List<String> frames =
                    lines.filter(line -> line.startsWith("data:")).limit(2).toList();
            assertThat(frames).hasSize(2).allMatch(frame -> frame.contains("\"requests\""));
        }
    }

    @Test
    void theNodesSeeTheClientsOwnAddressWhateverItClaims() throws Exception {
        first.admin()
                .post("/api/admin/bans", new NewBan("127.0.0.2", null, null))
                .expect(201);
        Eventually.holds(() -> assertThat(statusFrom("127.0.0.2", "192.0.2.7")).isEqualTo(403));
        assertThat(statusFrom("127.0.0.3", "127.0.0.2")).isEqualTo(200);
    }

    @Test
    void theAdminApiIsOpenOnlyToThisMachine() throws IOException {
        for (String path :
                List.of("/api/admin/metrics", "/api/admin/sessions", "//api/%61dmin/me", "/x/../api/admin/me")) {
            assertThat(statusFrom("127.0.0.3", "127.0.0.1", path)).as(path).isEqualTo(403);
        }
        assertThat(statusFrom("127.0.0.1", "127.0.0.3", "/api/admin/me")).isEqualTo(401);
    }

    @Test
    void anUnansweredPurchaseIsRepeatedButNotTheCallThatSpendsACaptcha(@TempDir Path folder) throws IOException {
        Queue<String> taken = new ConcurrentLinkedQueue<>();
        HttpServer dying = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        dying.createContext("/", call -> {
            taken.add(call.getRequestURI().getPath());
            call.close();
        });
        dying.start();
        int port = dying.getAddress().getPort();
        try (Nginx proxy = Nginx.start(folder, certificates, port, port, Map.of())) {
            assertIsOurProblem(send(post(to(proxy, "/api/sales/1/path"))), ErrorCode.UNAVAILABLE);
            assertIsOurProblem(send(post(to(proxy, "/api/sales/1/buy/x"))), ErrorCode.UNAVAILABLE);
        } finally {
            dying.stop(0);
        }

        assertThat(taken).containsOnlyOnce("/api/sales/1/path").hasSizeGreaterThan(2);
    }

    private static int statusFrom(String address, String claimed) throws IOException {
        return statusFrom(address, claimed, "/api/sales");
    }

    private static int statusFrom(String address, String claimed, String path) throws IOException {
        try (Socket socket = client.sslContext()
                .getSocketFactory()
                .createSocket("127.0.0.1", nginx.url().getPort(), InetAddress.getByName(address), 0)) {
            String request = "GET " + path + " HTTP/1.1\r\nHost: shop\r\nX-Forwarded-For: " + claimed + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            byte[] start = socket.getInputStream().readNBytes("HTTP/1.1 200".length());
            return Integer.parseInt(new String(start, StandardCharsets.US_ASCII).split(" ")[1]);
        }
    }

    @Test
    void aFloodIsLimitedButNotStaffOrTheCheckout(@TempDir Path folder) throws IOException {
        Map<String, String> strict = Map.of("rate=1000r/s", "rate=1r/m", "burst=5000", "burst=2");
        int node = first.url().getPort();
        try (Nginx limited = Nginx.start(folder, certificates, node, node, strict)) {
            Answer refused = Eventually.get(() -> send(to(limited, "/api/sales")), answer -> answer.status() != 200);
            assertIsOurProblem(refused, ErrorCode.RATE_LIMITED);
            assertIsOurProblem(send(post(to(limited, "/api/sales/1/buy/x"))), ErrorCode.RATE_LIMITED);
            send(as(first.admin(), to(limited, "/api/admin/status"))).expect(200);
            assertThat(send(post(to(limited, "/api/checkout/payments"))).status())
                    .isIn(400, 401);
        }
    }

    @Test
    void withNoNodeLeftClientsAreToldToTryAgain(@TempDir Path folder) throws IOException {
        try (Nginx alone = Nginx.start(folder, certificates, Ports.free(), Ports.free(), Map.of())) {
            assertIsOurProblem(send(post(to(alone, "/api/sales/1/buy/x"))), ErrorCode.UNAVAILABLE);
            assertIsOurProblem(send(to(alone, "/sale.html")), ErrorCode.UNAVAILABLE);
        }
    }

    private static void assertIsOurProblem(Answer answer, ErrorCode code) {
        assertThat(answer.expect(code).as(Problem.class).title()).isEqualTo(code.title());
        assertThat(answer.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(answer.header("Retry-After")).isEqualTo("1");
    }

    @Test
    void aRollingRestartFailsNoPurchase() {
        TestSale sale = first.sale(STOCK);
        sale.hold(first.shopper(), 1);
        new TestSale(second, sale.id()).hold(second.shopper(), 1);
        Queue<Answer> answers = new ConcurrentLinkedQueue<>();
        AtomicBoolean done = new AtomicBoolean();
        List<CompletableFuture<Void>> buyers = new ArrayList<>();
        for (int i = 0; i < BUYERS; i++) {
            buyers.add(
                    CompletableFuture.runAsync(() -> buyUntil(done, sale, answers), task -> new Thread(task).start()));
        }
        try {
            for (TestNode node : List.of(first, second)) {
                awaitMore(answers);
                node.restart(Map.of());
            }
            awaitMore(answers);
        } finally {
            done.set(true);
            buyers.forEach(CompletableFuture::join);
        }
        assertThat(answers).allMatch(answer -> answer.status() == 202 || answer.status() == 200);
        assertThat(sale.settledBooks().held()).isEqualTo(answers.size() + 2);
    }

    /** Each buyer pauses, so that all together stay below the limit for one address. */
    private static void buyUntil(AtomicBoolean done, TestSale sale, Queue<Answer> answers) {
        while (!done.get() && answers.size() < STOCK / 2) {
            Api shopper = first.shopper();
            answers.add(send(post(as(shopper, to(nginx, sale.buyPath(shopper))))));
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }

    private static void awaitMore(Queue<Answer> answers) {
        int wanted = answers.size() + 20;
        Eventually.get(answers::size, count -> count >= wanted);
    }

    private static HttpRequest.Builder to(Nginx proxy, String path) {
        return HttpRequest.newBuilder(proxy.url().resolve(path));
    }

    private static HttpRequest.Builder as(Api caller, HttpRequest.Builder request) {
        return request.header("Authorization", "Bearer " + caller.token());
    }

    private static HttpRequest.Builder post(HttpRequest.Builder request) {
        return request.POST(BodyPublishers.noBody());
    }

    private static Answer send(HttpRequest.Builder request) {
        HttpResponse<byte[]> response =
                client.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
        return new Answer(response.statusCode(), response.headers(), response.body());
    }
}
