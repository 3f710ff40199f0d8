package io.seckill.server.acme;

import java.time.Instant;

/** The authority gave no certificate. The message says why, and what to check. */
public final class NoCertificate extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Instant notBefore;

    NoCertificate(Domain domain, String why) {
        this(domain, why, Instant.MIN);
    }

    NoCertificate(Domain domain, String why, Instant notBefore) {
        // The authority quotes what a stranger's server told it, and this goes to a terminal.
        super("No certificate for " + domain + ": " + why.replaceAll("\\p{Cc}", " "));
        this.notBefore = notBefore;
    }

    /** When the authority allows the next attempt. */
    Instant notBefore() {
        return notBefore;
    }
}
