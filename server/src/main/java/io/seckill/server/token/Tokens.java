package io.seckill.server.token;

import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.signing.Signer;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Settings;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * HS256 JWTs, issued and verified by vertx-auth-jwt. Shoppers and staff have separate keys and audiences, so neither's token
 * stands in for the other's.
 */
public final class Tokens {
    private static final String BEARER = "Bearer ";
    private static final String ALGORITHM = "HS256";
    /** The library parses a token before it checks the signature. */
    private static final int MAX_LENGTH = 1024;

    private final Clock clock;
    private final Audience shoppers;
    private final Audience staff;
    private final Revocations revocations;
    private final VerifiedTokens verified = new VerifiedTokens();

    /** With several keys the library would sign with any, so only the verifier has the previous one. */
    private record Audience(String name, JWTAuth issuer, JWTAuth verifier) {
        static Audience of(Vertx vertx, Settings settings, String name) {
            List<PubSecKeyOptions> keys = new Signer(settings.secrets(), "token:" + name)
                    .keys().stream()
                            .map(key -> new PubSecKeyOptions()
                                    .setAlgorithm(ALGORITHM)
                                    .setBuffer(Buffer.buffer(key)))
                            .toList();
            // It would judge the expiry by this machine's clock, and let a token with none pass.
            JWTOptions checks = new JWTOptions().addAudience(name).setIgnoreExpiration(true);
            return new Audience(
                    name,
                    JWTAuth.create(vertx, new JWTAuthOptions().addPubSecKey(keys.getFirst())),
                    JWTAuth.create(
                            vertx, new JWTAuthOptions().setPubSecKeys(keys).setJWTOptions(checks)));
        }
    }

    public Tokens(Vertx vertx, Settings settings, Clock clock, Revocations revocations) {
        this.clock = clock;
        this.revocations = revocations;
        shoppers = Audience.of(vertx, settings, "shopper");
        staff = Audience.of(vertx, settings, "staff");
    }

    public Revocations revocations() {
        return revocations;
    }

    public String issue(Caller caller, long expiresAtMillis) {
        String token = sign(caller, expiresAtMillis);
        if (caller instanceof Caller.Shopper shopper) {
            verified.add(token, shopper, expiresAtMillis / 1000, clock.millis() / 1000);
        }
        return token;
    }

    /** A token as another node would have issued it, which this one has yet to verify. */
    public String sign(Caller caller, long expiresAtMillis) {
        Audience audience = caller instanceof Caller.Staff ? staff : shoppers;
        JsonObject claims = new JsonObject()
                .put("sub", Long.toHexString(caller.id()))
                .put("aud", audience.name)
                .put("exp", expiresAtMillis / 1000);
        if (caller.sessionId() != 0) {
            claims.put("sid", Long.toHexString(caller.sessionId()));
        }
        if (caller instanceof Caller.Staff member) {
            claims.put("name", member.name()).put("role", Json.name(member.role()));
        } else if (caller instanceof Caller.Shopper shopper && shopper.rehearses()) {
            claims.put("reh", Long.toHexString(shopper.rehearsalId()));
        }
        return audience.issuer.generateToken(
                claims, new JWTOptions().setAlgorithm(ALGORITHM).setNoTimestamp(true));
    }

    public static boolean hasBearer(Call call) {
        return isBearer(call.request().getHeader(HttpHeaders.AUTHORIZATION));
    }

    private static boolean isBearer(@Nullable String value) {
        return value != null && (value.startsWith(BEARER) || value.regionMatches(true, 0, BEARER, 0, BEARER.length()));
    }

    /** The token of an {@code Authorization: Bearer} header. */
    public static @Nullable String bearer(Call call) {
        String value = call.request().getHeader(HttpHeaders.AUTHORIZATION);
        return value != null && isBearer(value) ? value.substring(BEARER.length()) : null;
    }

    /** Null unless the token is ours, unexpired, of a session that has not ended, and meant for this side of the API. */
    public @Nullable Caller check(@Nullable String token, boolean forStaff) {
        if (token == null || token.length() > MAX_LENGTH) {
            return null;
        }
        long nowSeconds = clock.millis() / 1000;
        Caller known = forStaff ? null : verified.find(token, nowSeconds);
        Caller caller = known != null ? known : verify(token, forStaff, nowSeconds);
        boolean hasSessions = !(caller instanceof Caller.Shopper shopper && shopper.rehearses());
        return caller == null || (hasSessions && revocations.ended(caller.id(), caller.sessionId())) ? null : caller;
    }

    private @Nullable Caller verify(String token, boolean forStaff, long nowSeconds) {
        JsonObject claims = claims((forStaff ? staff : shoppers).verifier, token);
        if (claims == null || claims.getLong("exp", 0L) <= nowSeconds || number(claims, "sub") == 0) {
            return null;
        }
        if (forStaff) {
            Role role = Json.constant(Role.class, claims.getString("role"));
            return new Caller.Staff(number(claims, "sub"), number(claims, "sid"), claims.getString("name"), role);
        }
        Caller.Shopper shopper =
                new Caller.Shopper(number(claims, "sub"), number(claims, "sid"), number(claims, "reh"));
        verified.add(token, shopper, claims.getLong("exp"), nowSeconds);
        return shopper;
    }

    /** Null for a token that the library refuses. It checks on the calling thread, so its future is complete. */
    public static @Nullable JsonObject claims(JWTAuth verifier, String token) {
        try {
            User user = verifier.authenticate(new TokenCredentials(token)).result();
            return user == null ? null : user.attributes().getJsonObject("accessToken");
        } catch (ClassCastException e) {
            // Its way of saying that a claim has the wrong type.
            return null;
        }
    }

    private static long number(JsonObject claims, String name) {
        return Long.parseLong(claims.getString(name, "0"), 16);
    }
}
