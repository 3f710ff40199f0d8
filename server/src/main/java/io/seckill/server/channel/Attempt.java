package io.seckill.server.channel;

import org.jspecify.annotations.Nullable;

/**
 * How one try at a message ended: with the receiver's status, or with an error.
 *
 * @param hopeless whether the receiver works, and will never take this message
 */
public record Attempt(@Nullable Integer status, @Nullable String error, boolean hopeless) {
    private static final int MAX_ERROR_LENGTH = 255;

    /** For an HTTP status. */
    public static Attempt answered(int status) {
        String hint = status / 100 == 3 ? "; redirects are not followed" : "";
        return new Attempt(status, status / 100 == 2 ? null : "The receiver answered " + status + hint, false);
    }

    public static Attempt failed(String why) {
        return refused(null, why, false);
    }

    static Attempt refused(@Nullable Integer status, String why, boolean hopeless) {
        return new Attempt(status, why.substring(0, Math.min(why.length(), MAX_ERROR_LENGTH)), hopeless);
    }

    public boolean succeeded() {
        return error == null;
    }

    /** Whether the message needs no other try, and gives no reason to slow down. */
    public boolean settled() {
        return succeeded() || hopeless;
    }

    /** The receiver wants no more. */
    public boolean gone() {
        return status != null && status == 410;
    }

    /** The receiver asks for it later: SMTP's "not now", or HTTP's "too many". */
    boolean deferred() {
        return status != null && (status == 421 || status == 429 || (status >= 450 && status <= 454));
    }
}
