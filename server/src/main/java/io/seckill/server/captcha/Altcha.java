package io.seckill.server.captcha;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Json;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.model.signing.Signer;
import io.seckill.server.token.Secrets;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Proof of work in ALTCHA's first format: find the number that, after the salt, hashes to the challenge. */
public final class Altcha {
    private static final String ALGORITHM = "SHA-256";
    private static final Pattern SALT = Pattern.compile("([0-9a-f]{16})\\?expires=(\\d{1,18})&");

    /** The number that was found, for the challenge with this nonce and expiry. */
    public record Solution(long nonce, long expiresAtSeconds, int number) {}

    private final Signer signer;

    public Altcha(Signer signer) {
        this.signer = signer;
    }

    public ProofOfWork challenge(Solution wanted, int maxNumber) {
        // The closing & keeps the number's digits out of the expiry.
        String salt = HexFormat.of().toHexDigits(wanted.nonce) + "?expires=" + wanted.expiresAtSeconds + "&";
        String challenge = Secrets.sha256(salt + wanted.number);
        return new ProofOfWork(
                ALGORITHM,
                challenge,
                maxNumber,
                salt,
                HexFormat.of().formatHex(signer.sign(challenge.getBytes(UTF_8))));
    }

    /** Empty unless a widget's payload solves one of our challenges. The caller judges its age, and whether it is used. */
    public Optional<Solution> read(String payload) {
        try {
            JsonNode fields = Json.MAPPER.readTree(Base64.getDecoder().decode(payload));
            Matcher salt = SALT.matcher(fields.path("salt").asText());
            int number = fields.path("number").asInt(-1);
            String challenge = Secrets.sha256(fields.path("salt").asText() + number);
            boolean solved = salt.matches()
                    && fields.path("challenge").asText().equals(challenge)
                    && signer.signed(
                            challenge.getBytes(UTF_8),
                            challenge.length(),
                            HexFormat.of().parseHex(fields.path("signature").asText()));
            return solved
                    ? Optional.of(new Solution(
                            HexFormat.fromHexDigitsToLong(salt.group(1)), Long.parseLong(salt.group(2)), number))
                    : Optional.empty();
        } catch (IllegalArgumentException | IOException e) {
            return Optional.empty();
        }
    }
}
