package io.seckill.server.platform;

/** A service did not answer in time, so the outcome of the call is unknown. Requests get a 503; jobs try again. */
public final class Outage extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Outage(String service, Throwable cause) {
        super(service + " is unavailable: " + cause.getMessage(), cause, false, false);
    }

    public Outage(String message) {
        super(message, null, false, false);
    }
}
