package io.seckill.server.warmup;

import io.seckill.model.Ids;
import io.seckill.model.client.HttpConnection.Answer;
import io.seckill.server.path.Paths;
import io.seckill.server.sale.Listing;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Listeners;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpConnectOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The warm-up's crowd on HTTPS. Each visit has a new connection, since a handshake's code runs only once in each. */
final class Browsers {
    /** Few, since the compiler has more to do than the visits, and needs a core for it. */
    private static final int AT_ONCE = 2;

    private static final int PATIENCE_SECONDS = 30;

    /** Keeps a fast machine within its ports. */
    private static final int MAX_VISITS = 24_000;

    private static final Pattern ASSET = Pattern.compile("/assets/[^\"]+");

    private final Listing sale;
    private final Tokens tokens;
    private final Paths paths;
    private final String url;
    private final AtomicInteger visits = new AtomicInteger();
    private volatile List<String> assets = List.of();

    Browsers(Listing sale, Tokens tokens, Paths paths) {
        this.sale = sale;
        this.tokens = tokens;
        this.paths = paths;
        url = "/api/sales/" + Ids.SALE.format(sale.row().id());
    }

    void visit(Listeners listeners, long untilNanos) throws IOException {
        HttpClientAgent modern = listeners.secureClient(HttpVersion.HTTP_2);
        HttpClientAgent older = listeners.secureClient(HttpVersion.HTTP_1_1);
        try {
            Throwable failure = Future.join(IntStream.range(0, AT_ONCE)
                            .mapToObj(_ -> Future.<Void>future(done -> visitInTurn(modern, older, untilNanos, done)))
                            .toList())
                    .<Throwable>transform(all -> Future.succeededFuture(all.cause()))
                    .await();
            if (failure != null) {
                throw new IOException(failure);
            }
        } finally {
            Future.join(modern.close(), older.close()).await();
        }
    }

    private void visitInTurn(HttpClientAgent modern, HttpClientAgent older, long untilNanos, Promise<Void> done) {
        int number = visits.getAndIncrement();
        if (number >= MAX_VISITS || System.nanoTime() - untilNanos >= 0) {
            done.complete();
            return;
        }
        (number % 7 == 6 ? older : modern)
                .connect(new HttpConnectOptions())
                .compose(connection -> new Visit(connection, number).make().eventually(() -> connection.close()))
                .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .onComplete(_ -> visitInTurn(modern, older, untilNanos, done), done::fail);
    }

    private final class Visit {
        private final HttpClientConnection connection;
        private final int number;
        private final long shopperId;
        private final String token;

        Visit(HttpClientConnection connection, int number) {
            this.connection = connection;
            this.number = number;
            shopperId = number % Visitors.SHOPPERS + 1L;
            token = tokens.sign(
                    new Caller.Shopper(shopperId, Ids.next(), sale.row().id()),
                    sale.row().endsAt());
        }

        /** Each is a part of a shopper's, to leave the time to handshakes. */
        Future<?> make() {
            return switch (number % 3) {
                case 0 -> loadPage();
                case 1 -> get(url + "/captcha").compose(this::answer).compose(_ -> buy());
                default -> Future.all(get("/api/time"), get(url));
            };
        }

        private Future<?> loadPage() {
            return get("/sale.html").compose(page -> {
                if (assets.isEmpty()) {
                    assets = ASSET.matcher(page.body())
                            .results()
                            .map(MatchResult::group)
                            .toList();
                }
                return Future.all(assets.stream().map(this::get).toList()).compose(_ -> get("/api/shop"));
            });
        }

        private Future<Answer> answer(Answer captcha) {
            return call(HttpMethod.POST, url + "/path", Visitors.solution(captcha));
        }

        private Future<Answer> buy() {
            return call(HttpMethod.POST, url + "/buy/" + paths.issue(sale, shopperId) + "?quantity=1", null)
                    .compose(answer -> answer.field("orderId") == null
                            ? Future.succeededFuture(answer)
                            : get(url + "/orders/" + answer.field("orderId") + "?wait=1"));
        }

        private Future<Answer> get(String path) {
            return call(HttpMethod.GET, path, null);
        }

        private Future<Answer> call(HttpMethod method, String path, @Nullable String json) {
            RequestOptions options = new RequestOptions()
                    .setMethod(method)
                    .setURI(path)
                    .putHeader("user-agent", "Seckill warm-up")
                    .putHeader("sec-fetch-site", "same-origin")
                    .putHeader("x-forwarded-for", Visitors.address(number))
                    .putHeader("cookie", "seckill_access=" + token);
            // Until it is known what the page names, it is read as plain text.
            if (!assets.isEmpty()) {
                options.putHeader("accept-encoding", "gzip, deflate, br, zstd");
            }
            return connection
                    .request(options)
                    .compose(request -> (json == null ? request.send() : request.send(json))
                            .compose(response -> response.body()
                                    .map(body -> new Answer(
                                            response.statusCode(),
                                            response.getHeader("content-encoding") == null ? body.toString() : ""))));
        }
    }
}
