package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.model.signing.PathSigner;
import io.seckill.model.signing.Signer;
import io.seckill.sim.harness.TokenSigner;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;

/** Real shoppers' tokens and paths, signed with the node's secret, since a crowd cannot read its picture captchas. */
final class Passes {
    private static final Duration LIFETIME = Duration.ofHours(1);

    private final TokenSigner tokens;
    private final PathSigner paths;

    Passes(Vertx vertx, String secret) {
        tokens = new TokenSigner(vertx, new Signer(List.of(secret), "token:shopper").signingKey());
        paths = new PathSigner(List.of(secret));
    }

    String token(long shopperId) {
        return tokens.sign(new JsonObject()
                .put("sub", Long.toHexString(shopperId))
                .put("aud", "shopper")
                .put("exp", expiresAtMillis() / 1000)
                .put("sid", Long.toHexString(Ids.next())));
    }

    String path(String saleId, long shopperId) {
        return paths.issue(Ids.SALE.parse(saleId), shopperId, expiresAtMillis());
    }

    private static long expiresAtMillis() {
        return System.currentTimeMillis() + LIFETIME.toMillis();
    }
}
