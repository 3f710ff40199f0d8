package io.seckill.server.node;

/** The node could not start; the message says why, for an operator. */
public final class StartException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
