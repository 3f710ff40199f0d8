package io.seckill.sim.harness;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.security.PrivateKey;
import java.util.Base64;

/** Signs JWTs with a key that a private node trusts. They hold the claims that are given, and no others. */
public final class TokenSigner {
    private final String algorithm;
    private final JWTAuth library;

    public TokenSigner(Vertx vertx, byte[] key) {
        this(vertx, "HS256", Buffer.buffer(key));
    }

    public TokenSigner(Vertx vertx, PrivateKey rsaKey) {
        this(
                vertx,
                "RS256",
                Buffer.buffer("-----BEGIN PRIVATE KEY-----\n"
                        + Base64.getEncoder().encodeToString(rsaKey.getEncoded()) + "\n-----END PRIVATE KEY-----\n"));
    }

    private TokenSigner(Vertx vertx, String algorithm, Buffer key) {
        this.algorithm = algorithm;
        PubSecKeyOptions secret = new PubSecKeyOptions().setAlgorithm(algorithm).setBuffer(key);
        library = JWTAuth.create(vertx, new JWTAuthOptions().addPubSecKey(secret));
    }

    /** The id of the shopper whom a node's access token is for. */
    public static long shopperIn(String accessToken) {
        byte[] claims = Base64.getUrlDecoder().decode(accessToken.split("\\.", -1)[1]);
        return Long.parseLong(new JsonObject(Buffer.buffer(claims)).getString("sub"), 16);
    }

    public String sign(JsonObject claims) {
        return library.generateToken(
                claims, new JWTOptions().setAlgorithm(algorithm).setNoTimestamp(true));
    }
}
