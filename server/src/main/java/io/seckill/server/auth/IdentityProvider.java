package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.token.Secrets;
import io.seckill.server.token.Tokens;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks JWTs from the merchant's identity provider, against a shared key or the keys that the provider publishes. */
final class IdentityProvider {
    static final String ISSUER = "SECKILL_SSO_ISSUER";
    static final String AUDIENCE = "SECKILL_SSO_AUDIENCE";
    static final String JWKS_URL = "SECKILL_SSO_JWKS_URL";
    static final String SHARED_KEY = "SECKILL_SSO_SHARED_KEY";

    /** What providers commonly give an ID token. A spent token is remembered for longer than this. */
    static final Duration MAX_LIFETIME = Duration.ofHours(1);

    private static final int MIN_KEY_LENGTH = 32;
    private static final int SKEW_SECONDS = 60;
    private static final Duration DEADLINE = Duration.ofSeconds(5);
    private static final Duration KEYS_LAST = Duration.ofMinutes(5);
    private static final Duration FETCH_PAUSE = Duration.ofSeconds(2);

    /** The key is the same for one person at every sign-in. The phone is as the provider wrote it. */
    record Identity(String key, @Nullable String phone, long tokenHash) {}

    private final Vertx vertx;
    private final Clock clock;
    private final String issuer;
    private final String audience;
    private final @Nullable URI jwks;
    private final @Nullable Inbox verifiers;

    /** Null until there is a key: with none, the library would accept an unsigned token. */
    private volatile @Nullable JWTAuth keys;

    private volatile boolean keysDoubted = true;
    private long fetchedAtMillis;

    static Optional<IdentityProvider> from(Vertx vertx, Settings settings, Clock clock) {
        return Stream.of(ISSUER, AUDIENCE, JWKS_URL, SHARED_KEY, SingleSignOn.SIGN_IN_URL)
                        .anyMatch(name -> settings.optional(name).isPresent())
                ? Optional.of(new IdentityProvider(vertx, settings, clock))
                : Optional.empty();
    }

    private IdentityProvider(Vertx vertx, Settings settings, Clock clock) {
        this.vertx = vertx;
        this.clock = clock;
        issuer = settings.required(ISSUER);
        audience = settings.required(AUDIENCE);
        jwks = WebSettings.url(settings, JWKS_URL).orElse(null);
        String sharedKey = settings.optional(SHARED_KEY).orElse(null);
        if ((jwks == null) == (sharedKey == null)) {
            throw new SettingsException(JWKS_URL, "set either this or " + SHARED_KEY);
        }
        if (jwks != null) {
            // A public-key signature can take a millisecond to check, which is too long for an event loop.
            int cores = Runtime.getRuntime().availableProcessors();
            verifiers = new Inbox(Futures.executor(vertx.createSharedWorkerExecutor("sso", cores)), cores, 4096);
        } else if (requireNonNull(sharedKey).length() >= MIN_KEY_LENGTH) {
            verifiers = null;
            keys = verifier(new JWTAuthOptions()
                    .addPubSecKey(new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(sharedKey)));
        } else {
            throw new SettingsException(SHARED_KEY, "needs at least " + MIN_KEY_LENGTH + " characters");
        }
    }

    void followKeys(Desk desk) {
        if (jwks != null) {
            HttpClient http = vertx.createHttpClient();
            desk.every("sso-keys", FETCH_PAUSE, () -> refreshKeys(http, jwks)).wake();
        }
    }

    Future<Identity> identify(String token) {
        return verifiers == null ? Future.succeededFuture(verify(token)) : verifiers.submit(() -> verify(token));
    }

    private Identity verify(String token) {
        JWTAuth present = keys;
        if (present == null) {
            throw new Refusal(ErrorCode.UNAVAILABLE, "The identity provider's keys have not been read yet");
        }
        JsonObject claims = Tokens.claims(present, token);
        if (claims == null) {
            // Perhaps the provider has a new key.
            keysDoubted = true;
            throw refused("is not signed by the identity provider, or is outside its lifetime");
        }
        // Without the signature, which can be written in more than one way.
        return identity(claims, Secrets.shortHash(token.substring(0, token.indexOf('.', token.indexOf('.') + 1))));
    }

    private Identity identity(JsonObject claims, long tokenHash) {
        Object intended = claims.getValue("aud");
        Object subject = claims.getValue("sub");
        if (!issuer.equals(claims.getValue("iss"))) {
            throw refused("has the wrong issuer (iss)");
        }
        if (!(intended instanceof JsonArray several ? several.contains(audience) : audience.equals(intended))) {
            throw refused("has the wrong audience (aud)");
        }
        if (!(claims.getValue("exp") instanceof Number expiry) || expiry.longValue() <= clock.millis() / 1000) {
            throw refused("has expired, or has no expiry (exp)");
        }
        if (expiry.longValue() > clock.millis() / 1000 + MAX_LIFETIME.toSeconds() + SKEW_SECONDS) {
            throw refused("must expire within an hour (exp)");
        }
        if (!(subject instanceof String || subject instanceof Integer || subject instanceof Long)
                || subject.toString().isBlank()) {
            throw refused("has no subject (sub)");
        }
        // Some providers write it as a string.
        boolean verified = "true".equals(String.valueOf(claims.getValue("phone_number_verified")));
        return new Identity(
                Secrets.sha256(issuer + " " + subject),
                verified && claims.getValue("phone_number") instanceof String phone ? phone : null,
                tokenHash);
    }

    private void refreshKeys(HttpClient http, URI url) {
        if (!keysDoubted && clock.millis() - fetchedAtMillis < KEYS_LAST.toMillis()) {
            return;
        }
        keysDoubted = true;
        List<JsonObject> published = new ArrayList<>();
        for (JsonNode key : fetch(http, url).path("keys")) {
            // A symmetric key that anyone can download proves nothing.
            if (!key.path("kty").asText().equals("oct")
                    && key.path("use").asText("sig").equals("sig")) {
                published.add(new JsonObject(key.toString()));
            }
        }
        JWTAuth next = verifier(new JWTAuthOptions().setJwks(published));
        if (acceptsUnsigned(next)) {
            throw new Outage(JWKS_URL + " has no usable signing key");
        }
        keys = next;
        keysDoubted = false;
        fetchedAtMillis = clock.millis();
    }

    private static JsonNode fetch(HttpClient http, URI url) {
        return http.request(new RequestOptions().setAbsoluteURI(url.toString()).setTimeout(DEADLINE.toMillis()))
                .compose(request ->
                        request.send().expecting(HttpResponseExpectation.SC_OK).compose(HttpClientResponse::body))
                .timeout(DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .map(body -> Json.read(body.toString(), JsonNode.class))
                .recover(failure -> Future.failedFuture(new Outage(JWKS_URL, failure)))
                .await();
    }

    private static boolean acceptsUnsigned(JWTAuth verifier) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String unsigned = base64.encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString("{}".getBytes(UTF_8));
        return Tokens.claims(verifier, unsigned) != null;
    }

    private JWTAuth verifier(JWTAuthOptions options) {
        return JWTAuth.create(vertx, options.setJWTOptions(new JWTOptions().setLeeway(SKEW_SECONDS)));
    }

    private static Refusal refused(String fault) {
        return new Refusal(ErrorCode.BAD_CREDENTIALS, "The token " + fault);
    }
}
