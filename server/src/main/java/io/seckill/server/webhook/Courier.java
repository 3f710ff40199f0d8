package io.seckill.server.webhook;

import static java.util.Objects.requireNonNullElse;

import io.seckill.server.partner.Signatures;
import io.seckill.server.partner.WebUrl;
import io.seckill.server.platform.Futures;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Posts signed messages to an address that {@link Targets} has approved, following no redirect. It has an event loop,
 * since a desk would change threads at each step of each message.
 */
final class Courier extends VerticleBase {
    static final int AT_ONCE = 50;

    /** A round starts no message later than this, so that two in a row end within their deliveries' lease. */
    private static final Duration STARTS_WITHIN = Duration.ofSeconds(2);

    private static final int DEADLINE_SECONDS = 15;
    private static final int CONNECTIONS_PER_RECEIVER = 100;

    /** Below the five seconds after which common servers close an idle connection, perhaps under a request. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    record Letter(String id, String body) {}

    private final HttpClient http;
    private final Targets targets;

    Courier(Vertx vertx, Targets targets) {
        this.targets = targets;
        http = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_RECEIVER));
    }

    /**
     * Sends the letters in order, and gives an attempt for each that it began. The first {@link #AT_ONCE} always begin; the
     * rest do until one has failed or time is up. {@code turn} picks among the host's addresses.
     */
    Future<List<Attempt>> send(URI url, Signatures signatures, int turn, List<Letter> letters) {
        Promise<List<Attempt>> sent = Promise.promise();
        context.runOnContext(_ -> context.executeBlocking(() -> targets.resolve(url), false)
                .compose(
                        found -> new Round(url, found.get(turn % found.size()), signatures, letters).start(),
                        failure -> Future.succeededFuture(
                                Collections.nCopies(Math.min(AT_ONCE, letters.size()), unsent(url, failure))))
                .onComplete(sent));
        return sent.future();
    }

    private static Attempt unsent(URI url, Throwable failure) {
        return Attempt.failed(
                failure instanceof UnknownHostException
                        ? "The host " + url.getHost() + " is unknown"
                        : "Not sent: " + failure.getMessage());
    }

    /** It stays on the event loop. */
    private final class Round {
        private final long beganNanos = System.nanoTime();
        private final Promise<List<Attempt>> done = Promise.promise();
        private final List<Future<Attempt>> attempts = new ArrayList<>();
        private final RequestOptions target;
        private final Signatures signatures;
        private final List<Letter> letters;
        private int ended;
        private boolean faltered;

        Round(URI url, InetAddress address, Signatures signatures, List<Letter> letters) {
            target = options(url, address);
            this.signatures = signatures;
            this.letters = letters;
        }

        Future<List<Attempt>> start() {
            List<Future<Attempt>> first =
                    letters.stream().limit(AT_ONCE).map(this::post).toList();
            attempts.addAll(first);
            first.forEach(attempt -> attempt.onSuccess(this::follow));
            return done.future();
        }

        private void follow(Attempt attempt) {
            ended++;
            faltered |= !attempt.succeeded() || System.nanoTime() - beganNanos > STARTS_WITHIN.toNanos();
            if (!faltered && attempts.size() < letters.size()) {
                attempts.add(post(letters.get(attempts.size())));
                attempts.getLast().onSuccess(this::follow);
            } else if (ended == attempts.size()) {
                done.complete(attempts.stream().map(Future::result).toList());
            }
        }

        private Future<Attempt> post(Letter letter) {
            return Futures.attempt(() -> http.request(target))
                    .compose(request -> {
                        request.putHeader("user-agent", "Seckill");
                        signatures.headers(letter.id, letter.body).forEach(request::putHeader);
                        return exchange(request, letter.body);
                    })
                    .otherwise(Courier::failed);
        }
    }

    /** The URL's host is used for the Host header and the certificate, and is not looked up again. */
    private static RequestOptions options(URI url, InetAddress address) {
        boolean secure = WebUrl.isSecure(url);
        int port = url.getPort() > 0 ? url.getPort() : secure ? 443 : 80;
        return new RequestOptions()
                .setServer(SocketAddress.inetSocketAddress(port, address.getHostAddress()))
                .setHost(url.getHost())
                .setPort(port)
                .setSsl(secure)
                .setMethod(HttpMethod.POST)
                .setURI((url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
                .setFollowRedirects(false)
                .setConnectTimeout(DEADLINE_SECONDS * 1000L);
    }

    /** The answer's body is dropped as it arrives. */
    private static Future<Attempt> exchange(HttpClientRequest request, String body) {
        return request.send(body)
                .compose(response -> response.end().map(Attempt.answered(response.statusCode())))
                .timeout(DEADLINE_SECONDS, TimeUnit.SECONDS)
                .onFailure(failure -> request.connection().close());
    }

    private static Attempt failed(Throwable failure) {
        return Attempt.failed(
                failure instanceof TimeoutException
                        ? "No answer within " + DEADLINE_SECONDS + " s"
                        : requireNonNullElse(failure.getMessage(), failure.toString()));
    }
}
