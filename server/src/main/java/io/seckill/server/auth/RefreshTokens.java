package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.signing.Signer;
import io.seckill.server.auth.SessionTable.SessionKey;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Settings;
import io.seckill.server.token.Secrets;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A refresh token is {@code account.session.secret.time.signature}. MySQL has the secret's hash, and only that renews a
 * session. The signature is for when MySQL cannot be asked; tokens of release 0.1.0 have none.
 */
final class RefreshTokens {
    /** For how long after it was issued a token's signature vouches for it. */
    static final Duration VOUCHED_FOR = Duration.ofHours(1);

    private static final int HASH_DIGITS = 24;
    private static final int SIGNATURE_BYTES = 16;
    private static final Pattern FORM = Pattern.compile(
            "(?<account>\\w+)\\.(?<session>\\w+)\\.(?<secret>[\\w-]+)(\\.(?<time>\\d{1,18})\\.(?<signature>[0-9a-f]{32}))?");

    record Token(String text, SessionKey key, String hash) {}

    private final Clock clock;
    private final Signer signer;

    RefreshTokens(Settings settings, Clock clock, boolean staff) {
        this.clock = clock;
        signer = new Signer(settings.secrets(), staff ? "refresh:staff" : "refresh:shopper");
    }

    String write(SessionKey key, String secret) {
        String signed = Long.toHexString(key.accountId()) + "." + Long.toHexString(key.id()) + "." + secret + "."
                + clock.millis() / 1000;
        return signed + "." + HexFormat.of().formatHex(signer.sign(signed.getBytes(US_ASCII)), 0, SIGNATURE_BYTES);
    }

    static Optional<Token> read(@Nullable String text) {
        Matcher parts = FORM.matcher(requireNonNullElse(text, ""));
        return parts.matches()
                ? Optional.of(new Token(
                                parts.group(),
                                new SessionKey(id(parts.group("account")), id(parts.group("session"))),
                                hash(parts.group("secret"))))
                        .filter(token -> token.key.accountId() != Ids.NONE && token.key.id() != Ids.NONE)
                : Optional.empty();
    }

    boolean vouchesFor(Token token) {
        Matcher parts = FORM.matcher(token.text);
        return parts.matches()
                && parts.group("time") != null
                && clock.millis() / 1000 - Long.parseLong(parts.group("time")) < VOUCHED_FOR.toSeconds()
                && signer.signed(
                        token.text.getBytes(US_ASCII),
                        parts.end("time"),
                        HexFormat.of().parseHex(parts.group("signature")));
    }

    private static long id(String hex) {
        return Ids.parseHex(hex, 0, hex.length());
    }

    static String hash(String secret) {
        return Secrets.sha256(secret).substring(0, HASH_DIGITS);
    }
}
