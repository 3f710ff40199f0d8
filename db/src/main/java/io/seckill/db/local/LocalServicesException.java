package io.seckill.db.local;

/** A local service could not be run. The message is written for the person at the terminal. */
public final class LocalServicesException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LocalServicesException(String message) {
        super(message);
    }

    LocalServicesException(String message, Throwable cause) {
        super(message, cause);
    }
}
