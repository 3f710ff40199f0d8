package io.seckill.server.payment.provider;

import java.time.Duration;
import java.time.Instant;

/** Fits an attempt's deadline to a provider's limits. */
public final class Deadline {
    private Deadline() {}

    /** In whole seconds, as providers are told it. */
    public static Instant within(Instant now, Instant wanted, Duration shortest, Duration longest) {
        long seconds = now.getEpochSecond();
        return Instant.ofEpochSecond(
                Math.clamp(wanted.getEpochSecond(), seconds + shortest.toSeconds(), seconds + longest.toSeconds()));
    }
}
