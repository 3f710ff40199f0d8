package io.seckill.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.handler.ssl.OpenSslSessionTicketKey;
import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Handshakes and HTTP/2's streams, on one event loop with routes of the test's own. */
class HttpsTest {
    @TempDir
    static Path folder;

    private static Identity identity;

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final Load load = new Load();
    private final Promise<Void> release = Promise.promise();
    private final AtomicInteger openFeeds = new AtomicInteger();
    private final List<Socket> strangers = new CopyOnWriteArrayList<>();
    private final List<AutoCloseable> opened = new ArrayList<>();

    @BeforeAll
    static void makeCertificate() throws Exception {
        identity = Identity.elliptic(folder);
    }

    @AfterEach
    void close() throws Exception {
        release.tryComplete();
        for (AutoCloseable each : opened.reversed()) {
            each.close();
        }
        vertx.close().await();
    }

    private Listeners listen(Map<String, String> settings) throws IOException {
        Routes routes = new Routes();
        routes.add(get("/hello").direct(call -> call.json(200, List.of("hello"))));
        routes.add(get("/large").direct(call -> call.send(200, "text/plain", Buffer.buffer(new byte[100_000]))));
        routes.add(get("/stuck").async(_ -> Futures.onCaller(release.future().map(true))));
        routes.add(get("/greeted").direct(call -> call.json(200, List.of(greeted()))));
        routes.add(get("/file").download("text/csv", (_, out) -> out.write(new byte[1 << 19])));
        routes.add(get("/unreadable").download("text/csv", (_, _) -> {
            throw new IOException("None of it can be read");
        }));
        routes.add(get("/broken").download("text/csv", (_, out) -> {
            out.write(new byte[1 << 18]);
            throw new IOException("The rest cannot be read");
        }));
        routes.add(get("/feed").answers(200, "text/event-stream").direct(call -> {
            HttpServerResponse response = call.stream("text/event-stream");
            openFeeds.incrementAndGet();
            call.whenFinished(openFeeds::decrementAndGet);
            call.whenDraining(response::end);
            response.write(":");
        }));
        routes.add(Route.post("/echo", "A test's")
                .access(Access.PUBLIC)
                .rawBody("text/plain", 10)
                .direct(call -> call.send(200, "text/plain", Buffer.buffer(call.rawBody()))));
        Map<String, String> environment = new HashMap<>(TestNode.shared().environment());
        environment.putAll(identity.install());
        environment.put("SECKILL_TRUSTED_PROXIES", "");
        environment.putAll(settings);
        Desk desk = new Desk(new Troubles());
        vertx.deployVerticle(new DeskVerticle(desk), DeskVerticle.options()).await();
        return Listeners.open(
                vertx,
                Settings.from(environment),
                routes,
                new Door(List.of(), List.of(), load),
                desk.inbox(2, 9),
                desk);
    }

    private static Route get(String path) {
        return Route.get(path, "A test's").access(Access.PUBLIC);
    }

    private RawHttp2 connect(Listeners listeners) throws IOException {
        RawHttp2 connection = new RawHttp2(identity.client(), listeners.port());
        opened.add(connection);
        return connection;
    }

    /** A connection that has not begun its handshake. */
    private Socket stranger(Listeners listeners) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), listeners.port());
        socket.setSoTimeout(60_000);
        opened.add(socket);
        strangers.add(socket);
        return socket;
    }

    private int greeted() {
        int count = 0;
        for (Socket socket : strangers) {
            try {
                count += Integer.signum(socket.getInputStream().available());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return count;
    }

    @Test
    void streamsAreAnsweredSideBySideAndAHeadHasNoBody() throws IOException {
        RawHttp2 connection = connect(listen(Map.of()));
        int stuck = connection.ask("GET /stuck");
        int echo = connection.upload("POST /echo", "kettle");
        connection.finish(echo);
        assertThat(connection.answer(echo).text()).isEqualTo("kettle");
        Answer head = connection.call("HEAD /hello").expect(200);
        assertThat(head.body()).isEmpty();
        assertThat(head.header("content-length")).isEqualTo("9");
        assertThat(connection.call("HEAD /file").expect(200).body()).isEmpty();
        connection.call("GET /unreadable").expect(ErrorCode.INTERNAL);
        assertThat(connection.call("PUT /hello").header("allow")).isEqualTo("GET");
        release.complete();
        connection.answer(stuck).expect(200);
    }

    @Test
    void aBadHeadOrBodyGetsItsProblemAndLosesOnlyItsStream() throws IOException {
        RawHttp2 connection = connect(listen(Map.of()));
        connection.call("GET /" + "a".repeat(5000)).expect(ErrorCode.URI_TOO_LONG);
        connection.call("GET /hello", "cookie: " + "a".repeat(17_000)).expect(ErrorCode.HEADERS_TOO_LARGE);
        connection.call("GET /hello", times(101, "a: 1")).expect(ErrorCode.HEADERS_TOO_LARGE);
        assertThat(connection.resetOf(connection.ask("GET /hello", "a: 1\r\nb")))
                .isEqualTo(Http2Error.PROTOCOL_ERROR.code());
        connection.call("GET /hello there").expect(ErrorCode.MALFORMED_REQUEST);
        connection.answer(connection.upload("POST /echo", "far too long")).expect(ErrorCode.TOO_LARGE);
        connection
                .answer(connection.upload("POST /echo", "", "content-length: 11", "expect: 100-continue"))
                .expect(ErrorCode.TOO_LARGE);
        connection.cancel(connection.upload("POST /echo", "half"));
        connection.call("GET /hello", times(90, "a: 1")).expect(200);
        connection.call("GET /hello", times(150, "cookie: a=1")).expect(200);
    }

    private static String[] times(int count, String header) {
        return Collections.nCopies(count, header).toArray(String[]::new);
    }

    @Test
    void aConnectionHasALimitOfCallsThatResettingThemDoesNotLift() throws IOException {
        RawHttp2 connection = connect(listen(Map.of()));
        List<Integer> streams = new ArrayList<>();
        while (streams.size() < Http2Streams.MAX_OPEN) {
            streams.add(connection.ask("GET /stuck"));
        }
        assertThat(connection.resetOf(connection.ask("GET /hello"))).isEqualTo(Http2Error.REFUSED_STREAM.code());
        assertThat(load.connections()).isEqualTo(Http2Streams.MAX_OPEN);

        for (int stream : streams) {
            connection.cancel(stream);
        }
        assertThat(connection.resetOf(connection.ask("GET /hello"))).isEqualTo(Http2Error.REFUSED_STREAM.code());
        assertThat(load.inFlight(Priority.BROWSE)).isEqualTo(Http2Streams.MAX_OPEN);

        release.complete();
        Eventually.get(() -> load.inFlight(Priority.BROWSE), count -> count == 0);
        connection.call("GET /hello").expect(200);
    }

    @Test
    void rapidResetsLoseTheConnection() throws IOException {
        RawHttp2 connection = connect(listen(Map.of()));
        for (int i = 0; i <= Http2Streams.MAX_RESETS; i++) {
            connection.cancel(connection.upload("POST /echo", ""));
        }
        assertThat(connection.goAway()).isEqualTo(Http2Error.ENHANCE_YOUR_CALM.code());
        connection.awaitClose();
        Eventually.get(load::connections, count -> count == 0);
    }

    @Test
    void streamsAndUnfinishedHandshakesCountAsConnections() throws IOException {
        Listeners listeners = listen(Map.of("SECKILL_MAX_CONNECTIONS", "4"));
        RawHttp2 busy = connect(listeners);
        RawHttp2 winner = connect(listeners);
        stranger(listeners);
        busy.ask("GET /stuck");
        busy.ask("GET /stuck");
        Eventually.get(load::connections, count -> count == 4);

        assertThat(busy.resetOf(busy.ask("GET /hello"))).isEqualTo(Http2Error.REFUSED_STREAM.code());
        assertThatThrownBy(() -> connect(listeners)).isInstanceOf(IOException.class);
        winner.call("GET /hello").expect(200);

        busy.close();
        Eventually.get(load::connections, count -> count == 2);
    }

    @Test
    void whatStallsIsEndedThoughItsConnectionIsBusy() throws IOException {
        Listeners listeners = listen(Map.of("SECKILL_READ_SECONDS", "2", "SECKILL_IDLE_SECONDS", "1"));
        RawHttp2 connection = connect(listeners);
        connection.ask("GET /stuck");
        int slowBody = connection.upload("POST /echo", "k");
        int neverEnded = connection.upload("GET /hello", "");
        RawHttp2 notReading = connect(listeners);
        notReading.ask("GET /stuck");
        int pastTheWindow = notReading.ask("GET /large");
        RawHttp2 halfAHead = connect(listeners);
        halfAHead.open(0, "GET /hello");
        Socket silent = stranger(listeners);

        connection.answer(slowBody).expect(ErrorCode.REQUEST_TIMEOUT);
        assertThat(connection.resetOf(neverEnded)).isEqualTo(Http2Error.CANCEL.code());
        assertThat(notReading.resetOf(pastTheWindow)).isEqualTo(Http2Error.CANCEL.code());
        halfAHead.awaitClose();
        silent.getInputStream().readAllBytes();
        connection.call("GET /hello").expect(200);
    }

    @Test
    void unfinishedHeadsShareOneBudget() {
        Upload.Budget budget = new Upload.Budget(10_000);
        EmbeddedChannel first = new EmbeddedChannel(new FrameMeter(budget));
        EmbeddedChannel second = new EmbeddedChannel(new FrameMeter(budget));
        ByteBuffer unfinished =
                ByteBuffer.allocate(24 + 9 + 16_000).putInt(24, (16_000 << 8) | Http2FrameTypes.HEADERS);
        first.writeInbound(Unpooled.wrappedBuffer(unfinished));
        assertThat(first.isOpen()).isTrue();
        second.writeInbound(Unpooled.wrappedBuffer(unfinished));
        assertThat(second.isOpen()).isFalse();
        assertThat(budget.heldBytes().get()).isBetween(7000L, 8000L);

        for (byte each : new byte[] {0, 0, 1, Http2FrameTypes.CONTINUATION, 4, 0, 0, 0, 1, 0}) {
            first.writeInbound(Unpooled.wrappedBuffer(new byte[] {each}));
        }
        assertThat(budget.heldBytes()).hasValue(0);
    }

    @Test
    void aFeedThatIsCancelledAndADownloadThatFailsEndAlone() throws IOException {
        RawHttp2 connection = connect(listen(Map.of()));
        int feed = connection.ask("GET /feed");
        connection.awaitData(feed);
        connection.cancel(feed);
        Eventually.get(openFeeds::get, count -> count == 0);

        int download = connection.ask("GET /broken");
        for (int stream : new int[] {0, download}) {
            connection.send(Http2FrameTypes.WINDOW_UPDATE, 0, stream, new byte[] {1, 0, 0, 0});
        }
        assertThat(connection.resetOf(download)).isEqualTo(Http2Error.INTERNAL_ERROR.code());
        connection.call("GET /hello").expect(200);
    }

    @Test
    void stoppingEndsEveryFeedAndLetsCallsFinish() throws Exception {
        Listeners listeners = listen(Map.of());
        RawHttp2 connection = connect(listeners);
        int stuck = connection.ask("GET /stuck");
        List<Integer> feeds = List.of(connection.ask("GET /feed"), connection.ask("GET /feed"));
        Eventually.get(openFeeds::get, count -> count == 2);

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(listeners::close);
        assertThat(connection.goAway()).isEqualTo(Http2Error.NO_ERROR.code());
        for (int feed : feeds) {
            connection.answer(feed).expect(200);
        }
        release.complete();
        connection.answer(stuck).expect(200);
        connection.awaitClose();
        stopped.get();
    }

    @Test
    void anOpenConnectionIsServedAheadOfAStormOfHandshakesWhichCountAsLoad() throws IOException {
        int storm = 100;
        AtomicInteger counted = new AtomicInteger();
        load.watchLoops(() -> (_, requests) -> counted.addAndGet(requests));
        Listeners listeners = listen(Map.of());
        RawHttp2 winner = connect(listeners);
        winner.call("GET /hello").expect(200);
        while (strangers.size() < storm) {
            stranger(listeners);
        }
        Eventually.get(load::connections, count -> count == storm + 1);
        SSLEngine engine = identity.client().createSSLEngine();
        engine.setUseClientMode(true);
        ByteBuffer hello = ByteBuffer.allocate(1 << 15);
        engine.wrap(ByteBuffer.allocate(0), hello);

        // Sent from the server's one event loop, so that it finds all of it waiting, and the winner's call last.
        int call = Future.<Integer>future(sent -> vertx.runOnContext(_ -> {
                    try {
                        for (Socket socket : strangers) {
                            socket.getOutputStream().write(hello.array(), 0, hello.position());
                        }
                        sent.complete(winner.ask("GET /greeted"));
                    } catch (IOException e) {
                        sent.fail(e);
                    }
                }))
                .await();

        assertThat(winner.answer(call).text()).isEqualTo("[0]");
        Eventually.get(this::greeted, count -> count == storm);
        Eventually.get(counted::get, count -> count == storm + 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-tls1_3", "-tls1_2"})
    void aSessionResumesOnAnyNodeThatKnowsItsSecret(String version) throws Exception {
        String secret = TestNode.shared().environment().get("SECKILL_SECRET");
        String other = "another shop's secret, which is long enough";
        assertThat(visit(Map.of(), version, "-sess_out")).contains("New, TLS");
        assertThat(visit(Map.of(), version, "-sess_in")).contains("Reused, TLS");
        assertThat(visit(Map.of("SECKILL_SECRET", other, "SECKILL_PREVIOUS_SECRET", secret), version, "-sess_in"))
                .contains("Reused, TLS");
        assertThat(visit(Map.of("SECKILL_SECRET", other), version, "-sess_in")).contains("New, TLS");
    }

    /** What OpenSSL's client says of a visit to a new server. */
    private String visit(Map<String, String> settings, String version, String sessionOption) throws Exception {
        try (Listeners listeners = listen(settings)) {
            Path request =
                    Files.writeString(folder.resolve("request"), RawConnection.head("GET /hello", "Connection: close"));
            String command = "openssl s_client -ign_eof -connect 127.0.0.1:%d %s %s session"
                    .formatted(listeners.port(), version, sessionOption);
            Process client = new ProcessBuilder(command.split(" "))
                    .directory(folder.toFile())
                    .redirectInput(request.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(client.getInputStream().readAllBytes(), UTF_8);
            assertThat(output).contains("[\"hello\"]");
            return output;
        }
    }

    @Test
    void ticketKeysChangeEachPeriodAndOpenOnlyTheirNeighboursTickets() throws Exception {
        PrivateKey key = keyOf(identity);
        assertThat(ticketKeys(key, 10))
                .contains(ticketKeys(key, 9).getFirst(), ticketKeys(key, 11).getFirst());
        assertThat(ticketKeys(key, 10))
                .doesNotHaveDuplicates()
                .doesNotContain(ticketKeys(key, 8).getFirst())
                .doesNotContainAnyElementsOf(ticketKeys(keyOf(Identity.elliptic(folder)), 10));
    }

    private PrivateKey keyOf(Identity owner) {
        return new Tls(Buffer.buffer(owner.chain()), Buffer.buffer(owner.key()))
                .identity(vertx)
                .key();
    }

    private static List<String> ticketKeys(PrivateKey key, int period) {
        return Arrays.stream(TicketKeys.at(List.of("secret"), period * TicketKeys.PERIOD.toMillis())
                        .derive(key))
                .map(OpenSslSessionTicketKey::aesKey)
                .map(HexFormat.of()::formatHex)
                .toList();
    }
}
