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

/** Proof of work in ALTCHA's first format: find the number that, after the salt, hashes to the challenge. */
final class Altcha {
    private static final String ALGORITHM = "SHA-256";
    private static final int NO_SOLUTION = -1;

    private final Signer signer;

    Altcha(Signer signer) {
        this.signer = signer;
    }

    ProofOfWork challenge(Ticket ticket, int number, int maxNumber) {
        String salt = salt(ticket);
        String challenge = Secrets.sha256(salt + number);
        return new ProofOfWork(
                ALGORITHM,
                challenge,
                maxNumber,
                salt,
                HexFormat.of().formatHex(signer.sign(challenge.getBytes(UTF_8))));
    }

    /** The number in a widget's payload; negative unless the payload solves this ticket's challenge. */
    int solution(Ticket ticket, String payload) {
        try {
            JsonNode fields = Json.MAPPER.readTree(Base64.getDecoder().decode(payload));
            int number = fields.path("number").asInt(NO_SOLUTION);
            String challenge = Secrets.sha256(salt(ticket) + number);
            boolean solved = fields.path("salt").asText().equals(salt(ticket))
                    && fields.path("challenge").asText().equals(challenge)
                    && signer.signed(
                            challenge.getBytes(UTF_8),
                            challenge.length(),
                            HexFormat.of().parseHex(fields.path("signature").asText()));
            return solved ? number : NO_SOLUTION;
        } catch (IllegalArgumentException | IOException e) {
            return NO_SOLUTION;
        }
    }

    /** The closing {@code &} keeps the number's digits out of the expiry. */
    private static String salt(Ticket ticket) {
        return HexFormat.of().toHexDigits(ticket.nonce()) + "?expires=" + ticket.expiresAtSeconds() + "&";
    }
}
