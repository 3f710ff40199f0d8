package io.seckill.sim.bench;

import io.seckill.model.Json;
import io.seckill.sim.harness.HarnessFailure;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One browser, for a virtual thread to call from.
 *
 * @param standsFor how many of the whole crowd it represents, which each request tells the cache's log
 */
record Visitor(HttpClient http, int port, String address, int standsFor) {
    static final String STANDS_FOR = "Stands-For";

    private static final Duration DEADLINE = Duration.ofSeconds(60);
    private static final int ATTEMPTS = 30;

    private record Answer(int status, String body) {}

    <T> T get(String path, @Nullable String token, Class<T> type) throws InterruptedException {
        return Json.read(send(HttpMethod.GET, path, token, ""), type);
    }

    <T> T post(String path, @Nullable String token, @Nullable Record body, Class<T> type) throws InterruptedException {
        return Json.read(send(HttpMethod.POST, path, token, body == null ? "" : Json.text(body)), type);
    }

    /** Tries again when turned away, as the storefront does. Any other refusal ends the benchmark. */
    String send(HttpMethod method, String path, @Nullable String token, String json) throws InterruptedException {
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setHost("127.0.0.1")
                .setPort(port)
                .setURI(path)
                .setTimeout(DEADLINE.toMillis())
                .putHeader("X-Forwarded-For", address)
                .putHeader(STANDS_FOR, Integer.toString(standsFor));
        if (token != null) {
            options.putHeader("Authorization", "Bearer " + token);
        }
        if (!json.isEmpty()) {
            options.putHeader("Content-Type", "application/json");
        }
        for (int attempt = 1; ; attempt++) {
            Answer answer = http.request(options)
                    .compose(request -> (method.equals(HttpMethod.GET) ? request.send() : request.send(json))
                            .compose(response ->
                                    response.body().map(body -> new Answer(response.statusCode(), body.toString()))))
                    .await();
            if (answer.status / 100 == 2) {
                return answer.body;
            } else if ((answer.status != 429 && answer.status != 503) || attempt == ATTEMPTS) {
                throw new HarnessFailure(method + " " + path + " answered " + answer.status + ": " + answer.body);
            }
            Thread.sleep(1000);
        }
    }
}
