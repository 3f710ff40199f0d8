package io.seckill.server.payment.provider;

import java.time.Duration;
import java.time.Instant;

/** Fits an attempt's deadline to a provider's limits. */
public final class Deadline {
    /** For a payment in flight and a clock that differs. WeChat Pay also gives any order at least a minute. */
    private static final Duration GRACE = Duration.ofSeconds(90);

    private Deadline() {}

    /** In whole seconds, as providers are told it. */
    public static Instant within(Instant now, Instant wanted, Duration shortest, Duration longest) {
        long seconds = now.getEpochSecond();
        return Instant.ofEpochSecond(
                Math.clamp(wanted.getEpochSecond(), seconds + shortest.toSeconds(), seconds + longest.toSeconds()));
    }

    /** What an attempt that the provider calls unpaid, or does not know, is at a provider that keeps deadlines. */
    public static Standing unpaid(Terms terms, Instant now) {
        return now.isAfter(terms.deadline().plus(GRACE)) ? new Standing.Closed() : new Standing.Open();
    }
}
