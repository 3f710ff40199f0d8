package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.seckill.model.Json;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes one call at a time and notes how long it took, under its own text: {@code GET /api/sales/{big}}. A name in
 * braces stands for a value that was kept earlier, and bodies are JSON with single quotes. A refusal ends the benchmark.
 */
final class TimedClient {
    private static final String JSON = "application/json";
    private static final Duration POLL = Duration.ofMillis(500);
    private static final int MAX_POLLS = 60;
    static final Pattern NAME = Pattern.compile("\\{(\\w+)}");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, String> values = new HashMap<>();
    private final URI server;
    private final Timings timings;
    private String tokenName = "";

    TimedClient(URI server, Timings timings) {
        this.server = server;
        this.timings = timings;
    }

    final class Answer {
        final JsonNode json;
        private final HttpHeaders headers;

        private Answer(JsonNode json, HttpHeaders headers) {
            this.json = json;
            this.headers = headers;
        }

        String header(String name) {
            return headers.firstValue(name).orElseThrow(() -> new HarnessFailure("An answer lacks " + name));
        }

        Answer keep(String name, String pointer) {
            if (!json.at(pointer).isTextual()) {
                throw new HarnessFailure("An answer lacks " + pointer + ": " + json);
            }
            set(name, json.at(pointer).asText());
            return this;
        }
    }

    void set(String name, Object value) {
        values.put(name, value.toString());
    }

    String fill(String text) {
        return NAME.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(requireNonNull(values.get(match.group(1)), match.group())));
    }

    /** Later calls carry the token that is kept under this name. */
    void as(String name) {
        tokenName = name;
    }

    /** Nothing depends on these, so those that are not being timed are left out. */
    void get(String... paths) {
        for (String path : paths) {
            if (timings.wants("GET " + path)) {
                call("GET " + path);
            }
        }
    }

    Answer call(String call) {
        return send(call, new byte[0], Map.of());
    }

    /** For what the node does in the background. */
    void callUntil(String call, String pointer, String value) throws InterruptedException {
        for (int tries = 0; tries < MAX_POLLS; tries++) {
            if (call(call).json.at(pointer).asText().equals(value)) {
                return;
            }
            Thread.sleep(POLL);
        }
        throw new HarnessFailure(call + " never had " + value + " at " + pointer + ": " + call(call).json);
    }

    Answer call(String call, String body) {
        return upload(call, JSON, json(body).getBytes(UTF_8));
    }

    Answer upload(String call, String mediaType, byte[] body) {
        return send(call, body, Map.of("Content-Type", mediaType));
    }

    /** As a checkout calls. */
    Answer signed(String call, String body, String secret) {
        long seconds = Instant.now().getEpochSecond();
        try {
            return send(
                    call,
                    json(body).getBytes(UTF_8),
                    Map.of(
                            "Content-Type",
                            JSON,
                            "webhook-id",
                            "bench",
                            "webhook-timestamp",
                            Long.toString(seconds),
                            "webhook-signature",
                            new Webhook(secret).sign("bench", seconds, json(body))));
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new HarnessFailure("Cannot sign " + call + ": " + e.getMessage());
        }
    }

    /** A stream, which is not timed. */
    InputStream open(String path) throws IOException, InterruptedException {
        return http.send(request(path).build(), HttpResponse.BodyHandlers.ofInputStream())
                .body();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(server.resolve(fill(path)))
                .header("Authorization", "Bearer " + values.get(tokenName));
    }

    private String json(String body) {
        return fill(body).replace('\'', '"');
    }

    Answer send(String call, byte[] body, Map<String, String> headers) {
        return send(call, body, headers, status -> status < 300);
    }

    /** A call that must send a browser on. */
    Answer navigate(String call, Map<String, String> headers) {
        return send(call, new byte[0], headers, status -> status == 302);
    }

    /** Words after the path only tell one use of a route from another. */
    private Answer send(String call, byte[] body, Map<String, String> headers, IntPredicate expected) {
        String[] words = call.split(" ", 3);
        HttpRequest.Builder request = request(words[1]).method(words[0], HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        try {
            long startNanos = System.nanoTime();
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            byte[] json = read(response);
            timings.addSince(call, startNanos);
            if (!expected.test(response.statusCode())) {
                throw new HarnessFailure(call + " answered " + response.statusCode() + ": " + new String(json, UTF_8));
            }
            return new Answer(
                    json.length == 0 ? MissingNode.getInstance() : Json.MAPPER.readTree(json), response.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new HarnessFailure("Interrupted in " + call);
        }
    }

    /** Empty unless it is JSON. A file is read to its end, and a stream of events to its first byte. */
    private static byte[] read(HttpResponse<InputStream> response) throws IOException {
        String mediaType = response.headers().firstValue("Content-Type").orElse("");
        try (InputStream body = response.body()) {
            if (mediaType.contains("json")) {
                return body.readAllBytes();
            }
            if (mediaType.contains("event-stream")) {
                body.readNBytes(1);
            } else {
                body.transferTo(OutputStream.nullOutputStream());
            }
            return new byte[0];
        }
    }
}
