package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Outage;
import io.seckill.server.token.Tokens;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.oauth2.OAuth2Auth;
import io.vertx.ext.auth.oauth2.OAuth2AuthorizationURL;
import io.vertx.ext.auth.oauth2.OAuth2FlowType;
import io.vertx.ext.auth.oauth2.OAuth2Options;
import io.vertx.ext.auth.oauth2.Oauth2Credentials;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The code flow with one provider. The library makes the calls, but takes an exchange for a success whatever the ID token
 * says, so that is checked here. It belongs to one desk.
 */
final class OidcClient {
    private static final List<String> SCOPES = List.of("openid", "email");

    private final OidcSettings.Provider provider;
    private final ProviderDocuments documents;
    private final Clock clock;
    private final OAuth2Auth library;
    private @Nullable JWTAuth keys;
    private long keysReadAtMillis;

    OidcClient(
            Vertx vertx,
            OidcSettings.Provider provider,
            @Nullable String secret,
            ProviderDocuments documents,
            Clock clock) {
        this.provider = provider;
        this.documents = documents;
        this.clock = clock;
        OidcEndpoints endpoints = provider.endpoints();
        int deadline = (int) ProviderDocuments.DEADLINE.toSeconds();
        library = OAuth2Auth.create(
                vertx,
                new OAuth2Options()
                        .setSite(endpoints.issuer())
                        .setAuthorizationPath(endpoints.authorization().toString())
                        .setTokenPath(endpoints.token().toString())
                        .setUserInfoPath(Objects.toString(endpoints.userInfo(), null))
                        .setClientId(provider.clientId())
                        // RFC 6749 has it form-encoded within Basic, which the library does not do.
                        .setClientSecret(
                                secret != null && endpoints.basic() ? URLEncoder.encode(secret, UTF_8) : secret)
                        .setUseBasicAuthorization(endpoints.basic())
                        .setHttpClientOptions(
                                new HttpClientOptions().setIdleTimeout(deadline).setKeepAliveTimeout(deadline - 2)));
    }

    boolean serves(OidcSettings.Provider wanted) {
        return provider.equals(wanted);
    }

    void close() {
        library.close();
    }

    String signInUrl(OidcTrip trip, String redirectUri) {
        String url = library.authorizeURL(new OAuth2AuthorizationURL()
                .setState(trip.state())
                .setScopes(SCOPES)
                .putAdditionalParameter("redirect_uri", redirectUri)
                .putAdditionalParameter("nonce", trip.nonce())
                .putAdditionalParameter("code_challenge", trip.challenge())
                .putAdditionalParameter("code_challenge_method", "S256"));
        // The library adds a ? even to an endpoint that has a query.
        return url.replaceFirst("(\\?[^?]*)\\?", "$1&");
    }

    /** Awaits. */
    Identity exchange(OidcTrip trip, String code, String redirectUri) {
        User user = answer(library.authenticate(new Oauth2Credentials()
                .setFlow(OAuth2FlowType.AUTH_CODE)
                .setCode(code)
                .setRedirectUri(redirectUri)
                .setCodeVerifier(trip.verifier())));
        String token = user.principal().getValue("id_token") instanceof String text ? text : "";
        JsonObject claims = verify(token);
        Identity identity =
                Identity.read(token, claims, provider.endpoints().issuer(), provider.clientId(), clock.instant());
        if (!trip.nonce().equals(claims.getValue("nonce"))) {
            throw Identity.refused("is for another sign-in (nonce)");
        }
        if (!provider.clientId().equals(claims.getValue("azp", provider.clientId()))) {
            throw Identity.refused("was issued to another client (azp)");
        }
        if (claims.containsKey("email") || provider.endpoints().userInfo() == null) {
            return identity;
        }
        JsonObject info = answer(library.userInfo(user));
        return Objects.equals(claims.getValue("sub"), info.getValue("sub")) ? identity.withAddressesIn(info) : identity;
    }

    private JsonObject verify(String token) {
        JsonObject claims = Tokens.claims(keysWithin(ProviderDocuments.KEYS_LAST), token);
        if (claims == null) {
            // Perhaps the provider has a new key.
            claims = Tokens.claims(keysWithin(ProviderDocuments.FETCH_PAUSE), token);
        }
        if (claims == null) {
            throw Identity.refused("is not signed by the identity provider, or is outside its lifetime");
        }
        return claims;
    }

    private JWTAuth keysWithin(Duration age) {
        if (keys == null || clock.millis() - keysReadAtMillis > age.toMillis()) {
            keys = documents.keys(
                    "The provider's jwks_uri", provider.endpoints().keys());
            keysReadAtMillis = clock.millis();
        }
        return keys;
    }

    private static <T> T answer(Future<T> call) {
        return call.timeout(ProviderDocuments.DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .recover(failure -> Future.failedFuture(new Outage("The identity provider", failure)))
                .await();
    }
}
