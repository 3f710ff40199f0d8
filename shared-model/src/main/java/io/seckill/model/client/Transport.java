package io.seckill.model.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.Problem;
import io.seckill.model.Renewal;
import io.seckill.model.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Sends requests below {@code /api/admin}, and renews the session when its access token has run out. */
final class Transport {
    private static final String JSON = "application/json";
    private static final Duration DEADLINE = Duration.ofMinutes(2);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    private final URI server;
    private volatile @Nullable String accessToken;
    private @Nullable String refreshToken;

    Transport(URI server) {
        this.server = server;
    }

    URI server() {
        return server;
    }

    synchronized void use(@Nullable String accessToken, @Nullable String refreshToken) {
        this.accessToken = accessToken;
        this.refreshToken = refreshToken;
    }

    synchronized void open(String path, Object credentials) {
        Session session = parse(checked(exchange("POST", path, JSON, Json.bytes(credentials), null)), Session.class);
        use(session.accessToken(), session.refreshToken());
    }

    String freshToken() {
        renew(accessToken);
        return requireNonNull(accessToken, "Signed out");
    }

    <T> T get(String path, Class<T> answer) {
        return send("GET", path, null, answer);
    }

    <T> Page<T> page(String path, Class<T> item) {
        return Json.read(readAll(stream("GET", path, JSON, new byte[0])), Json.pageOf(item));
    }

    <T> T send(String method, String path, @Nullable Object body, Class<T> answer) {
        return parse(stream(method, path, JSON, body == null ? new byte[0] : Json.bytes(body)), answer);
    }

    /** For a call whose answer is empty. */
    void send(String method, String path, @Nullable Object body) {
        readAll(stream(method, path, JSON, body == null ? new byte[0] : Json.bytes(body)));
    }

    <T> T upload(String method, String path, String contentType, byte[] body, Class<T> answer) {
        return parse(stream(method, path, contentType, body), answer);
    }

    /** The body of a GET as it arrives; the caller closes it. */
    InputStream download(String path) {
        return stream("GET", path, JSON, new byte[0]);
    }

    /** Appends the pairs of name and value to {@code path}, leaving out those with no value. */
    static String query(String path, @Nullable Object... pairs) {
        StringJoiner query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                String text = value instanceof Enum<?> constant ? Json.name(constant) : value.toString();
                query.add(pairs[i] + "=" + URLEncoder.encode(text, UTF_8));
            }
        }
        return query.toString();
    }

    /** Makes text that a user typed safe as one segment of a path. */
    static String segment(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private InputStream stream(String method, String path, String contentType, byte[] body) {
        String token = accessToken;
        HttpResponse<InputStream> response = exchange(method, path, contentType, body, token);
        if (response.statusCode() == ErrorCode.UNAUTHENTICATED.status()) {
            Problem problem = problem(response);
            if (problem.code() != ErrorCode.UNAUTHENTICATED || !renew(token)) {
                throw new ApiException(problem);
            }
            response = exchange(method, path, contentType, body, accessToken);
        }
        return checked(response);
    }

    private synchronized boolean renew(@Nullable String refused) {
        if (refreshToken == null) {
            return false;
        }
        // Refresh tokens rotate, so of several threads that were refused together only the first renews.
        if (Objects.equals(refused, accessToken)) {
            open("/sessions/refresh", new Renewal(refreshToken));
        }
        return true;
    }

    private HttpResponse<InputStream> exchange(
            String method, String path, String contentType, byte[] body, @Nullable String token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.resolve("/api/admin" + path))
                .timeout(DEADLINE)
                .method(method, body.length == 0 ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body))
                .header("Content-Type", contentType);
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            return HTTP.send(request.build(), BodyHandlers.ofInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot reach " + server, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new IOException("Interrupted while calling " + server, e));
        }
    }

    private InputStream checked(HttpResponse<InputStream> response) {
        if (response.statusCode() >= 300) {
            throw new ApiException(problem(response));
        }
        return response.body();
    }

    private Problem problem(HttpResponse<InputStream> response) {
        if (response.headers().firstValue("Content-Type").orElse("").startsWith("application/problem+json")) {
            return parse(response.body(), Problem.class);
        }
        readAll(response.body());
        return Problem.of(
                ErrorCode.UNAVAILABLE,
                server + " answered " + response.statusCode() + ", and not as Seckill does",
                null);
    }

    private static <T> T parse(InputStream body, Class<T> type) {
        return Json.read(readAll(body), Json.MAPPER.constructType(type));
    }

    private static byte[] readAll(InputStream body) {
        try (body) {
            return body.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
