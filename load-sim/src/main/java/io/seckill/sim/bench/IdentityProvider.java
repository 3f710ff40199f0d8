package io.seckill.sim.bench;

import io.seckill.sim.harness.TokenSigner;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;

/** The merchant's own accounts, on loopback. It asks nobody to sign in: the code to exchange is the sign-in's nonce. */
final class IdentityProvider implements AutoCloseable {
    static final String AUDIENCE = "bench";
    private static final int TOKEN_SECONDS = 60;

    private final TokenSigner signer;
    private final RSAPublicKey key;
    private final HttpServer server;

    IdentityProvider(Vertx vertx) throws GeneralSecurityException {
        KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        key = (RSAPublicKey) pair.getPublic();
        signer = new TokenSigner(vertx, pair.getPrivate());
        server = vertx.createHttpServer()
                .requestHandler(request -> request.setExpectMultipart(
                                request.method().equals(HttpMethod.POST))
                        .endHandler(_ -> request.response()
                                .putHeader("Content-Type", "application/json")
                                .end(answer(request).encode())))
                .listen(0, "127.0.0.1")
                .await();
    }

    String issuer() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    /** For single sign-on without OpenID Connect. */
    Map<String, String> environment() {
        return Map.of(
                "SECKILL_SSO_ISSUER",
                issuer(),
                "SECKILL_SSO_AUDIENCE",
                AUDIENCE,
                "SECKILL_SSO_JWKS_URL",
                issuer() + "/keys");
    }

    String tokenOfNewCustomer() {
        return signer.sign(newCustomer());
    }

    private JsonObject newCustomer() {
        long now = Instant.now().getEpochSecond();
        return JsonObject.of("iss", issuer(), "aud", AUDIENCE, "iat", now, "exp", now + TOKEN_SECONDS)
                .put("sub", UUID.randomUUID().toString());
    }

    private JsonObject answer(HttpServerRequest request) {
        return switch (request.uri()) {
            case "/keys" ->
                JsonObject.of(
                        "keys",
                        JsonArray.of(JsonObject.of("kty", "RSA", "alg", "RS256")
                                .put("n", encode(key.getModulus()))
                                .put("e", encode(key.getPublicExponent()))));
            case "/token" ->
                JsonObject.of("access_token", "unused", "token_type", "Bearer")
                        .put("id_token", signer.sign(newCustomer().put("nonce", request.getFormAttribute("code"))));
            default ->
                JsonObject.of("issuer", issuer())
                        .put("authorization_endpoint", issuer() + "/sign-in")
                        .put("token_endpoint", issuer() + "/token")
                        .put("jwks_uri", issuer() + "/keys");
        };
    }

    private static String encode(BigInteger number) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(number.toByteArray());
    }

    @Override
    public void close() {
        server.close().await();
    }
}
