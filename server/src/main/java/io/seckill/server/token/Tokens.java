package io.seckill.server.token;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.signing.Signer;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Platform;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * HS256 JWTs. Shoppers and staff have separate keys and audiences, so neither's token stands in for the other's.
 *
 * <p>vertx-auth-jwt issues them. Every purchase checks one, so checking is a plain function: it accepts only the exact
 * header that we issue, and parses nothing before the signature is known to be good.
 */
public final class Tokens {
    private static final String BEARER = "Bearer ";
    private static final int SIGNATURE_CHARACTERS = 43;

    private final Clock clock;
    private final Audience shoppers;
    private final Audience staff;
    private final String header;
    private final Revocations revocations;

    private record Audience(String name, String claim, Signer signer, JWTAuth issuer) {
        static Audience of(Platform platform, String name) {
            Signer signer = new Signer(platform.settings().secrets(), "token:" + name);
            PubSecKeyOptions key =
                    new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(Buffer.buffer(signer.signingKey()));
            return new Audience(
                    name,
                    "\"aud\":\"" + name + "\"",
                    signer,
                    JWTAuth.create(platform.vertx(), new JWTAuthOptions().addPubSecKey(key)));
        }
    }

    public Tokens(Platform platform) {
        clock = platform.clock();
        revocations = new Revocations(platform);
        shoppers = Audience.of(platform, "shopper");
        staff = Audience.of(platform, "staff");
        String sample = issue(new Caller.Shopper(1, 0, 0), 0);
        header = sample.substring(0, sample.indexOf('.') + 1);
    }

    public Revocations revocations() {
        return revocations;
    }

    public String issue(Caller caller, long expiresAtMillis) {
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
                claims, new JWTOptions().setAlgorithm("HS256").setNoTimestamp(true));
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
        if (token == null || !token.startsWith(header)) {
            return null;
        }
        int dot = token.length() - SIGNATURE_CHARACTERS - 1;
        if (dot <= header.length() || token.charAt(dot) != '.') {
            return null;
        }
        Audience audience = forStaff ? staff : shoppers;
        byte[] bytes = token.getBytes(ISO_8859_1);
        try {
            Base64.Decoder base64 = Base64.getUrlDecoder();
            if (!audience.signer.signed(bytes, dot, base64.decode(Arrays.copyOfRange(bytes, dot + 1, bytes.length)))) {
                return null;
            }
            return caller(
                    new String(base64.decode(Arrays.copyOfRange(bytes, header.length(), dot)), UTF_8),
                    audience,
                    forStaff);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private @Nullable Caller caller(String claims, Audience audience, boolean forStaff) {
        long id = number(claims, "\"sub\":\"", 16);
        long sessionId = number(claims, "\"sid\":\"", 16);
        long rehearsalId = number(claims, "\"reh\":\"", 16);
        if (id == 0 || !claims.contains(audience.claim) || number(claims, "\"exp\":", 10) <= clock.millis() / 1000) {
            return null;
        }
        if (rehearsalId == 0 && revocations.ended(id, sessionId)) {
            return null;
        }
        if (!forStaff) {
            return new Caller.Shopper(id, sessionId, rehearsalId);
        }
        JsonObject all = new JsonObject(claims);
        return new Caller.Staff(id, sessionId, all.getString("name"), Json.constant(Role.class, all.getString("role")));
    }

    /** 0 if absent. The JSON is our own, with no spaces, and a name's quotes are escaped, so a search is as good as a parse. */
    private static long number(String claims, String opening, int radix) {
        int at = claims.indexOf(opening);
        long value = 0;
        for (int i = at + opening.length(); at >= 0 && i < claims.length(); i++) {
            int digit = Character.digit(claims.charAt(i), radix);
            if (digit < 0) {
                break;
            }
            value = value * radix + digit;
        }
        return value;
    }
}
