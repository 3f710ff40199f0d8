package io.seckill.server.captcha;

import io.seckill.model.signing.Signer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * What a captcha's id says. The id is these two numbers and two signatures: one over whose captcha it is, and one that
 * also covers the answer. Issuing a captcha therefore stores nothing.
 */
record Ticket(long nonce, long expiresAtSeconds) {
    private static final int SIGNATURE_BYTES = 16;
    private static final int OWNER_AT = 2 * Long.BYTES;
    private static final int ANSWER_AT = OWNER_AT + SIGNATURE_BYTES;
    private static final int ID_BYTES = ANSWER_AT + SIGNATURE_BYTES;
    private static final int OWNER_MESSAGE_BYTES = 4 * Long.BYTES;

    /** Whom and what a captcha is for. */
    record Owner(long scope, long shopperId) {}

    /** An id that is known to have been issued to its owner. */
    static final class Genuine {
        private final Ticket ticket;
        private final Owner owner;
        private final byte[] answerSignature;

        private Genuine(Ticket ticket, Owner owner, byte[] answerSignature) {
            this.ticket = ticket;
            this.owner = owner;
            this.answerSignature = answerSignature;
        }

        Ticket ticket() {
            return ticket;
        }

        boolean answeredBy(Signer signer, int answer) {
            byte[] message = ticket.message(owner, answer);
            return signer.signed(message, message.length, answerSignature);
        }
    }

    String id(Signer signer, Owner owner, int answer) {
        byte[] message = message(owner, answer);
        return Base64.getUrlEncoder()
                .encodeToString(ByteBuffer.allocate(ID_BYTES)
                        .putLong(nonce)
                        .putLong(expiresAtSeconds)
                        .put(signer.sign(Arrays.copyOf(message, OWNER_MESSAGE_BYTES)), 0, SIGNATURE_BYTES)
                        .put(signer.sign(message), 0, SIGNATURE_BYTES)
                        .array());
    }

    static @Nullable Genuine read(Signer signer, Owner owner, String id) {
        byte[] bytes;
        try {
            bytes = Base64.getUrlDecoder().decode(id);
        } catch (IllegalArgumentException e) {
            return null;
        }
        if (bytes.length != ID_BYTES) {
            return null;
        }
        ByteBuffer numbers = ByteBuffer.wrap(bytes);
        Ticket ticket = new Ticket(numbers.getLong(), numbers.getLong());
        return signer.signed(
                        ticket.message(owner, 0), OWNER_MESSAGE_BYTES, Arrays.copyOfRange(bytes, OWNER_AT, ANSWER_AT))
                ? new Genuine(ticket, owner, Arrays.copyOfRange(bytes, ANSWER_AT, ID_BYTES))
                : null;
    }

    private byte[] message(Owner owner, int answer) {
        return ByteBuffer.allocate(OWNER_MESSAGE_BYTES + Integer.BYTES)
                .putLong(nonce)
                .putLong(expiresAtSeconds)
                .putLong(owner.scope)
                .putLong(owner.shopperId)
                .putInt(answer)
                .array();
    }
}
