package io.seckill.server.channel;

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
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Posts signed messages to an address that {@link Targets} has approved, following no redirect. It has an event loop,
 * since a desk would change threads at each step of each message.
 */
public final class Courier extends VerticleBase {
    public static final int AT_ONCE = 50;

    private static final int BODY_SECONDS = 1;
    private static final int CONNECTIONS_PER_RECEIVER = 100;

    /** Below the five seconds after which common servers close an idle connection, perhaps under a request. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    public record Letter(String id, String body) {}

    private final HttpClient http;
    private final Targets targets;
    private final Duration deadline;

    public Courier(Vertx vertx, Targets targets, Duration deadline) {
        this.deadline = deadline;
        this.targets = targets;
        http = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_RECEIVER));
    }

    /** Sends a {@link Round}. {@code turn} picks among the host's addresses. */
    public Future<List<Attempt>> send(URI url, Signatures signatures, int turn, List<Letter> letters) {
        Promise<List<Attempt>> sent = Promise.promise();
        context.runOnContext(_ -> context.executeBlocking(() -> targets.resolve(url), false)
                .compose(
                        found -> {
                            RequestOptions target = options(url, found.get(turn % found.size()));
                            return Round.of(letters, AT_ONCE, letter -> post(target, signatures, letter));
                        },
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

    private Future<Attempt> post(RequestOptions target, Signatures signatures, Letter letter) {
        return Futures.attempt(() -> http.request(target))
                .compose(request -> {
                    request.putHeader("user-agent", "Seckill");
                    signatures.headers(letter.id, letter.body).forEach(request::putHeader);
                    return exchange(request, letter.body);
                })
                .otherwise(this::failed);
    }

    /** The URL's host is used for the Host header and the certificate, and is not looked up again. */
    private RequestOptions options(URI url, InetAddress address) {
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
                .setConnectTimeout(deadline.toMillis());
    }

    /** The answer's body is dropped as it arrives, and one that does not end costs only its connection. */
    private Future<Attempt> exchange(HttpClientRequest request, String body) {
        return request.send(body)
                .compose(response -> response.end()
                        .timeout(BODY_SECONDS, TimeUnit.SECONDS)
                        .onFailure(_ -> request.connection().close())
                        .transform(_ -> Future.succeededFuture(Attempt.answered(response.statusCode()))))
                .timeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
                .onFailure(_ -> request.connection().close());
    }

    private Attempt failed(Throwable failure) {
        return Attempt.failed(
                failure instanceof TimeoutException
                        ? "No answer within " + deadline.toSeconds() + " s"
                        : requireNonNullElse(failure.getMessage(), failure.toString()));
    }
}
