package io.seckill.server.acme;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.regex.Pattern;

/** Port 80. It answers those who check the name, and sends everyone else on to HTTPS. */
final class HttpPort {
    static final int MAX_CONNECTIONS = 512;
    private static final int IDLE_SECONDS = 10;
    private static final Pattern PLAIN_TARGET = Pattern.compile("/[!-~]*");

    private final String publicUrl;
    private final VerificationFiles files;
    /** Oldest first. Only the server's event loop uses it. */
    private final SequencedSet<HttpConnection> connections = new LinkedHashSet<>();

    private volatile Map<String, Buffer> challenge = Map.of();

    HttpPort(String publicUrl, VerificationFiles files) {
        this.publicUrl = publicUrl;
        this.files = files;
    }

    void listen(Vertx vertx, String host, int port) {
        vertx.createHttpServer(
                        new HttpServerOptions().setHttp2ClearTextEnabled(false).setIdleTimeout(IDLE_SECONDS))
                .exceptionHandler(_ -> {})
                .connectionHandler(this::admit)
                .requestHandler(this::answer)
                .listen(port, host)
                .await();
    }

    /** It takes the place of the one before. */
    void answerChallenge(String token, String proof) {
        challenge = Map.of("/.well-known/acme-challenge/" + token, Buffer.buffer(proof));
    }

    /** The oldest makes way, so that connections which are merely held open cannot keep the authority out. */
    private void admit(HttpConnection connection) {
        connections.add(connection);
        connection.closeHandler(_ -> connections.remove(connection));
        if (connections.size() > MAX_CONNECTIONS) {
            connections.removeFirst().close();
        }
    }

    private void answer(HttpServerRequest request) {
        String path = requireNonNullElse(request.path(), "");
        Buffer proof = challenge.getOrDefault(path, files.byPath().get(path));
        HttpServerResponse response = request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        if (proof == null) {
            String target = PLAIN_TARGET.matcher(request.uri()).matches() ? request.uri() : "/";
            response.setStatusCode(308).putHeader(HttpHeaders.LOCATION, publicUrl + target);
        } else {
            response.putHeader(HttpHeaders.CONTENT_TYPE, VerificationFiles.MEDIA_TYPE);
        }
        response.end(requireNonNullElse(proof, Buffer.buffer()))
                .onComplete(_ -> request.connection().close());
    }
}
