package io.seckill.server.auth;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.token.Tokens;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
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

    private final ProviderDocuments documents;
    private final Clock clock;
    private final String issuer;
    private final String audience;
    private final @Nullable URI jwks;
    private final @Nullable Inbox verifiers;

    /** Null until there is a key: with none, the library would accept an unsigned token. */
    private volatile @Nullable JWTAuth keys;

    private volatile boolean keysDoubted = true;
    private long fetchedAtMillis;

    static Optional<IdentityProvider> from(Vertx vertx, Settings settings, Clock clock, ProviderDocuments documents) {
        return Stream.of(ISSUER, AUDIENCE, JWKS_URL, SHARED_KEY, SingleSignOn.SIGN_IN_URL)
                        .anyMatch(name -> settings.optional(name).isPresent())
                ? Optional.of(new IdentityProvider(vertx, settings, clock, documents))
                : Optional.empty();
    }

    private IdentityProvider(Vertx vertx, Settings settings, Clock clock, ProviderDocuments documents) {
        this.documents = documents;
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
            keys = documents.verifier(new JWTAuthOptions()
                    .addPubSecKey(new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(sharedKey)));
        } else {
            throw new SettingsException(SHARED_KEY, "needs at least " + MIN_KEY_LENGTH + " characters");
        }
    }

    void followKeys(Desk desk) {
        if (jwks != null) {
            desk.every("sso-keys", ProviderDocuments.FETCH_PAUSE, () -> refreshKeys(jwks))
                    .wake();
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
            throw Identity.refused("is not signed by the identity provider, or is outside its lifetime");
        }
        Identity identity = Identity.read(token, claims, issuer, audience, clock.instant());
        if (claims.getLong("exp") > clock.millis() / 1000 + MAX_LIFETIME.toSeconds() + ProviderDocuments.SKEW_SECONDS) {
            throw Identity.refused("must expire within an hour (exp)");
        }
        return identity;
    }

    private void refreshKeys(URI url) {
        if (keysDoubted || clock.millis() - fetchedAtMillis >= ProviderDocuments.KEYS_LAST.toMillis()) {
            keysDoubted = true;
            keys = documents.keys(JWKS_URL, url);
            keysDoubted = false;
            fetchedAtMillis = clock.millis();
        }
    }
}
