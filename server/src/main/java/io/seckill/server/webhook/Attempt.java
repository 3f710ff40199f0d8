package io.seckill.server.webhook;

import org.jspecify.annotations.Nullable;

/** How one try at a delivery ended: with the receiver's status, or with an error. */
record Attempt(@Nullable Integer status, @Nullable String error) {
    private static final int MAX_ERROR_LENGTH = 255;

    static Attempt answered(int status) {
        String hint = status / 100 == 3 ? "; redirects are not followed" : "";
        return new Attempt(status, status / 100 == 2 ? null : "The receiver answered " + status + hint);
    }

    static Attempt failed(String why) {
        return new Attempt(null, why.substring(0, Math.min(why.length(), MAX_ERROR_LENGTH)));
    }

    boolean succeeded() {
        return error == null;
    }

    /** The receiver wants no more. */
    boolean gone() {
        return status != null && status == 410;
    }
}
