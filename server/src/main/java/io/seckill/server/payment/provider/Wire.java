package io.seckill.server.payment.provider;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.partner.WebUrl;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** HTTP to the providers. It follows no redirect and repeats nothing. */
public final class Wire {
    /**
     * Awaits a call's place in its provider's pace. It runs once the call is signed and connected, since calls that were paced
     * before a slow handshake would all arrive together.
     */
    public static final ScopedValue<Runnable> TURN = ScopedValue.newInstance();

    private static final int CONNECTIONS = 128;
    private static final int MAX_WAITING = 256;
    private static final int MAX_ANSWER_BYTES = 64 << 20;
    private static final int MAX_PAUSE_SECONDS = 60;

    /** Below the providers' own idle limits, so that no call is sent on a connection that is being closed. */
    private static final int IDLE_SECONDS = 5;

    /** An answer with a status below 500, other than 429. */
    public record Answer(int status, MultiMap headers, Buffer body) {}

    private final HttpClient client;

    public Wire(Vertx vertx) {
        client = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(IDLE_SECONDS),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS).setMaxWaitQueueSize(MAX_WAITING));
    }

    /** Another base address for a provider, which only the environment can give. It has no slash at the end. */
    public static Optional<String> baseUrl(Settings settings, ProviderName name) {
        String variable = "SECKILL_" + name + "_API_URL";
        return settings.optional(variable)
                .map(text -> WebUrl.parse(text)
                        .filter(url -> url.getRawQuery() == null)
                        .orElseThrow(() -> new SettingsException(variable, "expected " + WebUrl.FORM + " or ?query")))
                .map(url -> url.toString().replaceFirst("/+$", ""));
    }

    /** Awaits. The reason for a failure names the host alone, since a query may hold a secret. */
    public Outcome<Answer> send(HttpMethod method, String url, Map<String, String> headers, String body) {
        long limitMillis = Provider.CALL_LIMIT.toMillis();
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setAbsoluteURI(url)
                .setConnectTimeout(limitMillis / 2)
                .putHeader("User-Agent", "Seckill");
        headers.forEach(options::putHeader);
        long startNanos = System.nanoTime();
        AsyncResult<HttpClientRequest> connected =
                client.request(options).transform(Future::succeededFuture).await();
        long leftMillis = Math.max(1, limitMillis - (System.nanoTime() - startNanos) / 1_000_000);
        Future<Answer> answer = connected.failed()
                ? Future.failedFuture(connected.cause())
                : exchange(connected.result(), body, leftMillis);
        return answer.map(whole -> judge(options.getHost(), whole))
                .otherwise(failure -> new Outcome.Unknown<>("No answer from " + options.getHost() + " ("
                        + failure.getClass().getSimpleName() + ")"))
                .await();
    }

    private static Future<Answer> exchange(HttpClientRequest request, String body, long limitMillis) {
        try {
            TURN.orElse(() -> {}).run();
        } catch (RuntimeException e) {
            request.reset();
            throw e;
        }
        // The reader is set first, or a quick answer could end before it.
        Future<Answer> answer = request.response().compose(Wire::read);
        return Futures.attempt(() -> request.getMethod().equals(HttpMethod.GET) ? request.end() : request.end(body))
                .compose(_ -> answer)
                .timeout(limitMillis, TimeUnit.MILLISECONDS)
                .onFailure(_ -> request.reset());
    }

    /** A node with no fields for what is not JSON. */
    public static JsonNode json(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (IOException e) {
            return Json.MAPPER.missingNode();
        }
    }

    private static Future<Answer> read(HttpClientResponse response) {
        Buffer body = Buffer.buffer();
        response.handler(chunk -> {
            if (body.length() + chunk.length() > MAX_ANSWER_BYTES) {
                response.request().reset();
            } else {
                body.appendBuffer(chunk);
            }
        });
        return response.end().map(_ -> new Answer(response.statusCode(), response.headers(), body));
    }

    private static Outcome<Answer> judge(String host, Answer answer) {
        if (answer.status == 429) {
            String seconds = requireNonNullElse(answer.headers.get("Retry-After"), "");
            return new Outcome.SlowDown<>(Duration.ofSeconds(
                    seconds.matches("\\d{1,9}") ? Math.clamp(Long.parseLong(seconds), 1, MAX_PAUSE_SECONDS) : 1));
        }
        return answer.status >= 500
                ? new Outcome.Unknown<>(host + " answered " + answer.status)
                : new Outcome.Done<>(answer);
    }
}
