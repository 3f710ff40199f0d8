package io.seckill.server.payment;

import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tells a shopper who waits for a way to pay how long that will take. A crowd shares one reading of the line's head. */
final class StartLine {
    private static final int LONGEST_GUESS_SECONDS = 20;

    private static final long FRESH_MILLIS = 500;

    /** When each of the first attempts took its place, in order. */
    private record Head(long readAtMillis, List<Long> places) {}

    private final Database database;
    private final Clock clock;
    private final Map<ProviderName, Head> heads = new ConcurrentHashMap<>();

    StartLine(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** If no other calls come between. Awaits. */
    double secondsUntilServed(Provider provider, AttemptRow attempt) {
        double perSecond = ProviderQueue.callsPerSecond(provider);
        return head(provider, (int) (perSecond * LONGEST_GUESS_SECONDS)).places.stream()
                        .takeWhile(place -> place < attempt.createdAt())
                        .count()
                / perSecond;
    }

    private Head head(Provider provider, int length) {
        long nowMillis = clock.millis();
        Head known = heads.get(provider.name());
        if (known != null && Math.abs(nowMillis - known.readAtMillis) < FRESH_MILLIS) {
            return known;
        }
        // The others make do with the last reading meanwhile.
        heads.computeIfPresent(provider.name(), (_, old) -> new Head(nowMillis, old.places));
        Head fresh = new Head(
                nowMillis,
                database.ids(
                        "SELECT due_at FROM payment_attempts WHERE provider = ? AND errand = 'start' AND due_at IS NOT NULL ORDER BY due_at LIMIT ?",
                        provider.name(),
                        length));
        heads.put(provider.name(), fresh);
        return fresh;
    }
}
