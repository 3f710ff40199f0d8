package io.seckill.sim.bench;

import io.netty.handler.ssl.SslContext;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpConnectOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.RequestOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Visits a loopback server, each visit on a new connection with a full TLS 1.3 handshake. It runs on one event loop and
 * on BoringSSL, and checks no certificate, since it shares the server's cores.
 */
final class Browsers {
    private static final int PATIENCE_SECONDS = 60;
    private static final Map<String, String> HEADERS = Map.of(
            "user-agent", "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Seckill bench",
            "accept", "*/*",
            "accept-encoding", "gzip, deflate, br, zstd",
            "accept-language", "en-GB,en;q=0.9",
            "sec-fetch-site", "same-origin");

    @FunctionalInterface
    interface Itinerary {
        /** Gives a word for how the visit ended. */
        Future<String> follow(Visit visit);
    }

    record Exchange(HttpMethod method, String path, int status, MultiMap headers, Buffer body) {}

    /** How many visits ended in one way, and all that was said in the first of them. */
    record Ending(int count, List<Exchange> sample) {}

    record Result(double seconds, Map<String, Ending> endings) {
        int count(String ending) {
            Ending found = endings.get(ending);
            return found == null ? 0 : found.count;
        }

        String describe() {
            return endings.entrySet().stream()
                    .map(each -> Figure.number(each.getValue().count) + " x " + each.getKey())
                    .collect(Collectors.joining(", "));
        }
    }

    static final class Visit {
        final int number;
        private final HttpClientConnection connection;
        private final List<Exchange> exchanges = new ArrayList<>();
        private String folder = "";
        private @Nullable String cookie;

        private Visit(int number, HttpClientConnection connection) {
            this.number = number;
            this.connection = connection;
        }

        /** Puts this before each path from now on. */
        Visit in(String pathPrefix) {
            folder = pathPrefix;
            return this;
        }

        void signIn(String token) {
            cookie = "seckill_access=" + token;
        }

        Future<Exchange> get(String path) {
            return call(HttpMethod.GET, path, Buffer.buffer(0));
        }

        Future<Exchange> post(String path, String json) {
            return call(HttpMethod.POST, path, Buffer.buffer(json));
        }

        private Future<Exchange> call(HttpMethod method, String path, Buffer json) {
            return connection
                    .request(new RequestOptions().setMethod(method).setURI(folder + path))
                    .compose(request -> {
                        request.headers().addAll(HEADERS).add("x-forwarded-for", Shopper.addressOf(number + 1));
                        if (cookie != null) {
                            request.putHeader("cookie", cookie);
                        }
                        return json.length() == 0
                                ? request.send()
                                : request.putHeader("content-type", "application/json")
                                        .send(json);
                    })
                    .compose(response -> response.body()
                            .map(body -> new Exchange(method, path, response.statusCode(), response.headers(), body)))
                    .onSuccess(exchanges::add);
        }
    }

    private final Map<String, Ending> endings = new TreeMap<>();
    private final HttpClientAgent client;
    private final Itinerary itinerary;
    private final int visits;
    private final long untilNanos;
    private int begun;

    private Browsers(HttpClientAgent client, Itinerary itinerary, int visits, long untilNanos) {
        this.client = client;
        this.itinerary = itinerary;
        this.visits = visits;
        this.untilNanos = untilNanos;
    }

    /** Keeps as many visits going as wrk has connections, until they or the seconds are used up. */
    static Result drive(Vertx vertx, int port, HttpVersion version, int visits, int seconds, Itinerary itinerary)
            throws SSLException {
        SslContext tls = BoringSsl.client(version);
        HttpClientAgent client = vertx.createHttpClient(new HttpClientOptions()
                .setDefaultHost("127.0.0.1")
                .setDefaultPort(port)
                .setSsl(true)
                .setSslEngineOptions(BoringSsl.engine(tls))
                .setUseAlpn(true)
                .setProtocolVersion(version));
        long startNanos = System.nanoTime();
        Browsers browsers = new Browsers(client, itinerary, visits, startNanos + TimeUnit.SECONDS.toNanos(seconds));
        try {
            Future.<Void>future(done -> vertx.runOnContext(_ -> Future.all(IntStream.range(0, Wrk.CONNECTIONS)
                                    .mapToObj(_ -> Future.future(browsers::visitInTurn))
                                    .toList())
                            .<Void>mapEmpty()
                            .onComplete(done)))
                    .await();
            return new Result((double) (System.nanoTime() - startNanos) / 1e9, browsers.endings);
        } finally {
            client.close().await();
            ReferenceCountUtil.release(tls);
        }
    }

    private void visitInTurn(Promise<Void> done) {
        if (begun == visits || System.nanoTime() - untilNanos >= 0) {
            done.complete();
            return;
        }
        int number = begun++;
        client.connect(new HttpConnectOptions())
                .compose(connection -> {
                    Visit visit = new Visit(number, connection);
                    return itinerary
                            .follow(visit)
                            .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                            .onSuccess(ending -> count(ending, visit.exchanges))
                            .eventually(() -> connection.close());
                })
                .onFailure(
                        failure -> count(failure.getClass().getSimpleName() + ": " + failure.getMessage(), List.of()))
                .onComplete(_ -> visitInTurn(done));
    }

    private void count(String ending, List<Exchange> exchanges) {
        endings.merge(ending, new Ending(1, exchanges), (first, _) -> new Ending(first.count + 1, first.sample));
    }
}
