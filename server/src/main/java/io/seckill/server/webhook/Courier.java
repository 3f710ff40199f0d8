package io.seckill.server.webhook;

import static java.util.Objects.requireNonNullElse;

import io.seckill.server.partner.Signatures;
import io.seckill.server.partner.WebUrl;
import io.vertx.core.Future;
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
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Posts signed messages to an address that {@link Targets} has approved, following no redirect. */
final class Courier {
    private static final int DEADLINE_SECONDS = 15;
    private static final int CONNECTIONS_PER_RECEIVER = 100;

    /** Below the five seconds after which common servers close an idle connection, perhaps under a request. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    record Letter(String id, String body) {}

    private final HttpClient http;
    private final Vertx vertx;
    private final Targets targets;

    Courier(Vertx vertx, Targets targets) {
        this.vertx = vertx;
        this.targets = targets;
        http = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_RECEIVER));
    }

    /** Sends them all at once and waits for the last. {@code turn} picks among the host's addresses. */
    List<Attempt> send(URI url, Signatures signatures, int turn, List<Letter> letters) {
        Future<List<InetAddress>> found =
                vertx.executeBlocking(() -> targets.resolve(url), false).map(Objects::requireNonNull);
        List<InetAddress> addresses = found.otherwise(List.of()).await();
        if (found.failed()) {
            return Collections.nCopies(
                    letters.size(),
                    Attempt.failed(
                            found.cause() instanceof UnknownHostException
                                    ? "The host " + url.getHost() + " is unknown"
                                    : "Not sent: " + found.cause().getMessage()));
        }
        InetAddress address = addresses.get(turn % addresses.size());
        List<Future<Attempt>> attempts = letters.stream()
                .map(letter -> {
                    RequestOptions options = options(url, address);
                    signatures.headers(letter.id, letter.body).forEach(options::putHeader);
                    return http.request(options)
                            .compose(request -> exchange(request, letter.body))
                            .otherwise(Courier::failed);
                })
                .toList();
        return attempts.stream().map(attempt -> attempt.await()).toList();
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
                .putHeader("user-agent", "Seckill")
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
