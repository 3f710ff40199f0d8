package io.seckill.server.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program written against the old release: it knows HTTP and JSON, and none of today's records. */
record Client(URI server, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Client bearing(String token) {
        return new Client(server, Map.of("Authorization", "Bearer " + token));
    }

    JsonObject get(String path) {
        return expect(200, "GET", path, null);
    }

    JsonObject expect(int status, String method, String path, @Nullable JsonObject body) {
        HttpResponse<byte[]> answer = send(method, path, body);
        String text = new String(answer.body(), UTF_8);
        assertThat(answer.statusCode()).as("%s %s gave %s", method, path, text).isEqualTo(status);
        return new JsonObject(text);
    }

    /** Repeats after a 503, which a gate gives while it is being rebuilt. */
    HttpResponse<byte[]> send(String method, String path, @Nullable JsonObject body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.resolve(path))
                .timeout(Duration.ofSeconds(60))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : body.encode()));
        headers.forEach(request::header);
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(250))
                .atMost(Duration.ofSeconds(60))
                .until(
                        () -> HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()),
                        answer -> answer.statusCode() != 503);
    }
}
