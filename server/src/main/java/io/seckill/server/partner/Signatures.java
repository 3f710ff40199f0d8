package io.seckill.server.partner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import io.vertx.core.MultiMap;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Standard Webhooks signatures under one secret or several. */
public final class Signatures {
    private static final String ID = "webhook-id";
    private static final String TIMESTAMP = "webhook-timestamp";
    private static final String SIGNATURE = "webhook-signature";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final List<Webhook> signers = new ArrayList<>();

    public Signatures(String... secrets) {
        try {
            for (String secret : secrets) {
                signers.add(new Webhook(secret));
            }
        } catch (EmptyWebhookSecretException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static String newSecret() {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        return secret(key);
    }

    public static String secret(byte[] key) {
        return "whsec_" + Base64.getEncoder().encodeToString(key);
    }

    /** The headers of one attempt to send this JSON, with a signature under each secret. */
    public Map<String, String> headers(String messageId, String body) {
        long seconds = Instant.now().getEpochSecond();
        StringJoiner signatures = new StringJoiner(" ");
        try {
            for (Webhook signer : signers) {
                signatures.add(signer.sign(messageId, seconds, body));
            }
        } catch (WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
        return Map.of(
                "content-type",
                "application/json",
                ID,
                messageId,
                TIMESTAMP,
                Long.toString(seconds),
                SIGNATURE,
                signatures.toString());
    }

    /** 401 unless the body was signed with one of the secrets within the last five minutes. */
    public void verify(MultiMap headers, byte[] body) {
        Map<String, List<String>> given = Map.of(
                ID, headers.getAll(ID), TIMESTAMP, headers.getAll(TIMESTAMP), SIGNATURE, headers.getAll(SIGNATURE));
        String fault = null;
        for (Webhook signer : signers) {
            try {
                signer.verify(new String(body, UTF_8), given);
                return;
            } catch (WebhookVerificationException e) {
                fault = e.getMessage();
            }
        }
        throw new Refusal(ErrorCode.BAD_SIGNATURE, "The Standard Webhooks signature is not valid: " + fault);
    }
}
