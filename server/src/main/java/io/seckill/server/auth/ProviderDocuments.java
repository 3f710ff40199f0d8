package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Json;
import io.seckill.server.platform.Outage;
import io.seckill.server.token.Tokens;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Reads what an identity provider publishes. Calls await, and fail with an {@link Outage}. */
final class ProviderDocuments {
    static final int SKEW_SECONDS = 60;
    static final Duration DEADLINE = Duration.ofSeconds(5);

    /** Keys are read again when they are this old, and after this pause if a token does not verify. */
    static final Duration KEYS_LAST = Duration.ofMinutes(5);

    static final Duration FETCH_PAUSE = Duration.ofSeconds(2);

    private final Vertx vertx;
    private final HttpClient http;

    ProviderDocuments(Vertx vertx) {
        this.vertx = vertx;
        http = vertx.createHttpClient();
    }

    JsonNode fetch(String what, URI url) {
        return http.request(new RequestOptions().setAbsoluteURI(url.toString()).setTimeout(DEADLINE.toMillis()))
                .compose(request ->
                        request.send().expecting(HttpResponseExpectation.SC_OK).compose(HttpClientResponse::body))
                .timeout(DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .map(body -> Json.read(body.toString(), JsonNode.class))
                .recover(failure -> Future.failedFuture(new Outage(what, failure)))
                .await();
    }

    /** A verifier with the signing keys of a JWKS document. */
    JWTAuth keys(String what, URI url) {
        List<JsonObject> published = new ArrayList<>();
        for (JsonNode key : fetch(what, url).path("keys")) {
            // A symmetric key that anyone can download proves nothing.
            if (!key.path("kty").asText().equals("oct")
                    && key.path("use").asText("sig").equals("sig")) {
                published.add(new JsonObject(key.toString()));
            }
        }
        JWTAuth verifier = verifier(new JWTAuthOptions().setJwks(published));
        if (acceptsUnsigned(verifier)) {
            throw new Outage(what + " has no usable signing key");
        }
        return verifier;
    }

    JWTAuth verifier(JWTAuthOptions options) {
        return JWTAuth.create(vertx, options.setJWTOptions(new JWTOptions().setLeeway(SKEW_SECONDS)));
    }

    private static boolean acceptsUnsigned(JWTAuth verifier) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String unsigned = base64.encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString("{}".getBytes(UTF_8));
        return Tokens.claims(verifier, unsigned) != null;
    }
}
