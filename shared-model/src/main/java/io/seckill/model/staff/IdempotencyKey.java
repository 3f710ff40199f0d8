package io.seckill.model.staff;

/** The header that makes an admin write safe to repeat. */
public final class IdempotencyKey {
    /** Also the {@code field} of a problem that is about the key. */
    public static final String HEADER = "Idempotency-Key";

    public static final String PATTERN = "^[ -~]{1,255}$";
    public static final String DESCRIPTION =
            "A new random value for each change. For 24 hours, a repeat gets the first answer and does nothing twice;"
                    + " another request under the same key gets 409 `already_exists`";

    private IdempotencyKey() {}
}
