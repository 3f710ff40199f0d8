package io.seckill.server.acme;

import static java.util.Collections.max;
import static java.util.Collections.min;

import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** When to ask for the next certificate: once two thirds of this one's life are over, and after a failure ever more rarely. */
final class Renewal {
    private static final Logger LOG = LoggerFactory.getLogger(Renewal.class);
    /** Doubled at each failure, this stays under the five failures an hour that Let's Encrypt allows a name. */
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(5);

    private static final Duration LONGEST_PAUSE = Duration.ofHours(6);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    /** A certificate that is short-lived still gets ten attempts in its last third. */
    private static final int PAUSES_PER_LIFE = 30;

    private final InstantSource clock;
    private final Troubles troubles;
    private final Trouble trouble;
    private final Supplier<CertificateFolder.Validity> obtain;
    private CertificateFolder.Validity serving;
    private Instant due;
    private Duration pause = FIRST_PAUSE;

    Renewal(
            Domain domain,
            CertificateFolder.Validity serving,
            Supplier<CertificateFolder.Validity> obtain,
            Troubles troubles,
            InstantSource clock) {
        this.serving = serving;
        this.obtain = obtain;
        this.troubles = troubles;
        this.clock = clock;
        trouble = new Trouble(Trouble.Kind.CERTIFICATE_NOT_RENEWED, domain.name());
        due = twoThirds(serving);
    }

    /** Gives the time until it is next due. Blocks. */
    Duration renewIfDue() {
        if (!clock.instant().isBefore(due)) {
            try {
                serving = obtain.get();
                pause = FIRST_PAUSE;
                // A clock that is far ahead must not use up what the authority allows.
                due = max(List.of(twoThirds(serving), clock.instant().plus(longestPause())));
                troubles.clear(trouble);
            } catch (RuntimeException e) {
                putOff(e);
            }
        }
        return Duration.between(clock.instant(), due);
    }

    private void putOff(RuntimeException failure) {
        pause = min(List.of(pause, longestPause()));
        Instant allowed = failure instanceof NoCertificate refusal ? refusal.notBefore() : Instant.MIN;
        due = max(List.of(clock.instant().plus(pause), allowed));
        pause = pause.multipliedBy(2);
        troubles.note(trouble, ChronoUnit.YEARS.getDuration());
        LOG.warn(
                "The certificate, which is valid until {}, was not renewed; the next attempt is at {}. {}",
                serving.until(),
                due.truncatedTo(ChronoUnit.SECONDS),
                failure instanceof NoCertificate ? failure.getMessage() : failure.toString());
    }

    private Duration longestPause() {
        return max(List.of(
                SHORTEST_PAUSE, min(List.of(LONGEST_PAUSE, serving.length().dividedBy(PAUSES_PER_LIFE)))));
    }

    private static Instant twoThirds(CertificateFolder.Validity validity) {
        return validity.until().minus(validity.length().dividedBy(3));
    }
}
