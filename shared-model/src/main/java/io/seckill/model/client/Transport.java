package io.seckill.model.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.Problem;
import io.seckill.model.Renewal;
import io.seckill.model.Session;
import io.seckill.model.staff.IdempotencyKey;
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
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Sends requests below {@code /api/admin}, and renews the session when its access token has run out. */
final class Transport {
    private static final String JSON = "application/json";
    private static final Duration DEADLINE = Duration.ofMinutes(2);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    /** A body is known by its hash alone. If two were alike in that, the server would refuse the second its key. */
    private record Write(String method, String path, int bodyHash) {}

    private record Failed(Write write, String key) {}

    /**
     * The last POST or DELETE, if it failed: sent again, it goes under the same key. Only the last, since after another
     * one, such as lifting a ban, the same request is a new wish. A PUT or a PATCH can simply be done again.
     */
    private final AtomicReference<@Nullable Failed> failed = new AtomicReference<>();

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
        Session session = parse(
                readAll(checked(exchange("POST", path, JSON, Json.bytes(credentials), null, null))), Session.class);
        use(session.accessToken(), session.refreshToken());
    }

    String freshToken() {
        renew(accessToken);
        return requireNonNull(accessToken, "Signed out");
    }

    <T> T get(String path, Class<T> answer) {
        return parse(readAll(download(path)), answer);
    }

    <T> Page<T> page(String path, Class<T> item) {
        return Json.read(readAll(download(path)), Json.pageOf(item));
    }

    <T> T send(String method, String path, @Nullable Object body, Class<T> answer) {
        return upload(method, path, JSON, body == null ? new byte[0] : Json.bytes(body), answer);
    }

    /** For a call whose answer is empty. */
    void send(String method, String path, @Nullable Object body) {
        write(method, path, JSON, body == null ? new byte[0] : Json.bytes(body));
    }

    <T> T upload(String method, String path, String contentType, byte[] body, Class<T> answer) {
        return parse(write(method, path, contentType, body), answer);
    }

    /** Before a POST that only sets a state, and must set it even if it did so before. */
    void forgetFailure() {
        failed.set(null);
    }

    private byte[] write(String method, String path, String contentType, byte[] body) {
        Write write = new Write(method, path, Arrays.hashCode(body));
        boolean remembered = method.equals("POST") || method.equals("DELETE");
        Failed last = remembered ? failed.getAndSet(null) : null;
        String key = last != null && last.write.equals(write)
                ? last.key
                : UUID.randomUUID().toString();
        try {
            return readAll(stream(method, path, contentType, body, key));
        } catch (ApiException | UncheckedIOException e) {
            // A refusal keeps the key too: that of a repeat, such as a 429, says nothing of the first attempt.
            boolean spent = e instanceof ApiException refusal
                    && IdempotencyKey.HEADER.equals(refusal.problem().field());
            if (remembered && !spent) {
                failed.set(new Failed(write, key));
            }
            throw e;
        }
    }

    /** The body of a GET as it arrives; the caller closes it. */
    InputStream download(String path) {
        return stream("GET", path, JSON, new byte[0], null);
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

    private InputStream stream(String method, String path, String contentType, byte[] body, @Nullable String key) {
        String token = accessToken;
        HttpResponse<InputStream> response = exchange(method, path, contentType, body, key, token);
        if (response.statusCode() == ErrorCode.UNAUTHENTICATED.status()) {
            Problem problem = problem(response);
            if (problem.code() != ErrorCode.UNAUTHENTICATED || !renew(token)) {
                throw new ApiException(problem);
            }
            response = exchange(method, path, contentType, body, key, accessToken);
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
            String method, String path, String contentType, byte[] body, @Nullable String key, @Nullable String token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.resolve("/api/admin" + path))
                .timeout(DEADLINE)
                .method(method, body.length == 0 ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body))
                .header("Content-Type", contentType);
        if (key != null) {
            request.header(IdempotencyKey.HEADER, key);
        }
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
            return parse(readAll(response.body()), Problem.class);
        }
        readAll(response.body());
        return Problem.of(
                ErrorCode.UNAVAILABLE,
                server + " answered " + response.statusCode() + ", and not as Seckill does",
                null);
    }

    private static <T> T parse(byte[] body, Class<T> type) {
        return Json.read(body, Json.MAPPER.constructType(type));
    }

    private static byte[] readAll(InputStream body) {
        try (body) {
            return body.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
