package io.seckill.server.payment.provider;

/** What a request to the address for notices turned out to be. */
public sealed interface Notice {
    record Reports(Transaction transaction) implements Notice {}

    /** Truly the provider's, but of no concern: another shop's, or a kind that we do not use. Acknowledge it. */
    record NotOurs() implements Notice {}

    /** Forged, stale, damaged, a probe, or for another merchant or mode. Answer with a 4xx. */
    record Rejected(String reason) implements Notice {}

    /** It takes a call to understand, and the call failed. Answer with a 5xx, to be sent it again. */
    record Undecided(String reason) implements Notice {}
}
