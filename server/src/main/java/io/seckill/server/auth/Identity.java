package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Secrets;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whom an identity provider vouches for. The key is the same at each of their sign-ins; the addresses are as it wrote them. */
record Identity(
        String key, @Nullable String phone, @Nullable String email, long tokenHash) {
    /** From a token whose signature is good. It is refused unless it is the issuer's, for the audience, and current. */
    static Identity read(String token, JsonObject claims, String issuer, String audience, Instant now) {
        Object intended = claims.getValue("aud");
        Object subject = claims.getValue("sub");
        if (!issuer.equals(claims.getValue("iss"))) {
            throw refused("has the wrong issuer (iss)");
        }
        if (!(intended instanceof JsonArray several ? several.contains(audience) : audience.equals(intended))) {
            throw refused("has the wrong audience (aud)");
        }
        if (!(claims.getValue("exp") instanceof Number expiry) || expiry.longValue() <= now.getEpochSecond()) {
            throw refused("has expired, or has no expiry (exp)");
        }
        if (!(subject instanceof String || subject instanceof Integer || subject instanceof Long)
                || subject.toString().isBlank()) {
            throw refused("has no subject (sub)");
        }
        // Without the signature, which can be written in more than one way.
        long hash = Secrets.shortHash(token.substring(0, token.indexOf('.', token.indexOf('.') + 1)));
        return new Identity(Secrets.sha256(issuer + " " + subject), null, null, hash).withAddressesIn(claims);
    }

    Identity withAddressesIn(JsonObject claims) {
        return new Identity(key, verified(claims, "phone_number", phone), verified(claims, "email", email), tokenHash);
    }

    private static @Nullable String verified(JsonObject claims, String name, @Nullable String otherwise) {
        // Some providers write the flag as a string.
        return "true".equals(String.valueOf(claims.getValue(name + "_verified")))
                        && claims.getValue(name) instanceof String address
                ? address
                : otherwise;
    }

    static Refusal refused(String fault) {
        return new Refusal(ErrorCode.BAD_CREDENTIALS, "The token " + fault);
    }
}
