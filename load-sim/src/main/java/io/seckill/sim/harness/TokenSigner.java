package io.seckill.sim.harness;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.util.Base64;

/** Signs JWTs with a key that a private node trusts. They hold the claims that are given, and no others. */
public final class TokenSigner {
    private static final String ALGORITHM = "HS256";

    private final JWTAuth library;

    public TokenSigner(Vertx vertx, byte[] key) {
        PubSecKeyOptions secret = new PubSecKeyOptions().setAlgorithm(ALGORITHM).setBuffer(Buffer.buffer(key));
        library = JWTAuth.create(vertx, new JWTAuthOptions().addPubSecKey(secret));
    }

    /** The id of the shopper whom a node's access token is for. */
    public static long shopperIn(String accessToken) {
        byte[] claims = Base64.getUrlDecoder().decode(accessToken.split("\\.", -1)[1]);
        return Long.parseLong(new JsonObject(Buffer.buffer(claims)).getString("sub"), 16);
    }

    public String sign(JsonObject claims) {
        return library.generateToken(
                claims, new JWTOptions().setAlgorithm(ALGORITHM).setNoTimestamp(true));
    }
}
