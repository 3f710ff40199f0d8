package io.seckill.server.platform;

import io.vertx.mysqlclient.MySQLException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A service did not answer in time, so the outcome of the call is unknown. Requests get a 503; jobs try again. */
public final class Outage extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LOCK_WAIT_TIMEOUT = 1205;

    public Outage(String service, Throwable cause) {
        super(service + " is unavailable: " + reason(cause), cause, false, false);
    }

    /** A failed TLS handshake says why only in its cause. */
    private static @Nullable String reason(Throwable failure) {
        return failure instanceof SSLException && failure.getCause() != null
                ? reason(failure.getCause())
                : failure.getMessage();
    }

    public Outage(String message) {
        super(message, null, false, false);
    }

    /** Whether MySQL is well, and only a row stayed locked for too long. */
    public boolean isRowLock() {
        return mysqlError() == LOCK_WAIT_TIMEOUT;
    }

    int mysqlError() {
        return getCause() instanceof MySQLException error ? error.getErrorCode() : 0;
    }
}
