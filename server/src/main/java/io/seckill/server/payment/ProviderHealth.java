package io.seckill.server.payment;

import io.seckill.model.Json;
import io.seckill.model.live.Trouble;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.platform.Troubles;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Learns from each call how its provider is doing: slows the queue when told to, and tells staff when calls keep failing. */
final class ProviderHealth {

    private static final Logger LOG = LoggerFactory.getLogger(ProviderHealth.class);
    private static final int FAILURES_TO_TELL = 3;
    private static final Duration SHOWN = Duration.ofMinutes(5);

    private final ProviderQueue queue;
    private final Troubles troubles;
    private final Map<ProviderName, Integer> failures = new ConcurrentHashMap<>();

    ProviderHealth(ProviderQueue queue, Troubles troubles) {
        this.queue = queue;
        this.troubles = troubles;
    }

    /** Gives the outcome back. Awaits. */
    <T> Outcome<T> note(Provider provider, Outcome<T> outcome) {
        switch (outcome) {
            case Outcome.Done<T> _ -> {
                failures.remove(provider.name());
                troubles.clear(trouble(provider.name()));
            }
            case Outcome.SlowDown<T>(Duration pause) -> queue.pause(provider, pause);
            case Outcome.Refused<T>(String reason) -> failed(provider, reason);
            case Outcome.Unknown<T>(String reason) -> failed(provider, reason);
        }
        return outcome;
    }

    void withoutKeys(ProviderName provider) {
        troubles.note(trouble(provider), SHOWN);
    }

    private void failed(Provider provider, String reason) {
        int inARow = failures.merge(provider.name(), 1, Integer::sum);
        if (inARow == FAILURES_TO_TELL) {
            LOG.warn("Calls to {} keep failing: {}", provider.name().title(), reason);
        }
        if (inARow >= FAILURES_TO_TELL) {
            troubles.note(trouble(provider.name()), SHOWN);
        }
    }

    private static Trouble trouble(ProviderName provider) {
        return new Trouble(Trouble.Kind.PROVIDER_FAILING, Json.name(provider));
    }
}
