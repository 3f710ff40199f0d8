package io.seckill.model.draw;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One sale's line, from which a page works out its own standing. What is null is published after the start. */
public record SizeLine(
        String saleId,
        @Nullable String option,
        LineStage stage,

        @Doc("No turns are given meanwhile") boolean paused,

        Instant lobbyOpensAt,
        Instant startsAt,
        Instant endsAt,
        long priceMinor,
        String seedHash,
        @Nullable String seed,
        @Nullable String listHash,

        @Doc("An entry's score is the first 16 hex digits of SHA-256 of the key, a line feed and the order's id")
        @Nullable
        String key,

        @Doc("Of these n scores, number i from 0 is that of rank 1 + floor(i * (counts.lobby - 1) / (n - 1))")
        List<String> quantiles,

        @Doc("For each quantity that has had a turn") List<Served> served,

        @Doc("Units that nobody holds") int left,

        @Doc("Units in turns and unpaid holds, which may yet come back")
        int held,

        LineCounts counts) {

    /** Whether the turns have reached this entry of the lobby. */
    public boolean hasReached(String orderId, int quantity) {
        return key != null
                && served.stream()
                        .anyMatch(last -> last.quantity() == quantity
                                && (last.score() == null
                                        || Ranking.score(key, orderId).compareTo(last.score()) <= 0));
    }

    /** Whether they have reached this latecomer. */
    public boolean hasReached(int latePlace, int quantity) {
        return served.stream()
                .anyMatch(last -> last.quantity() == quantity && latePlace <= requireNonNullElse(last.latePlace(), 0));
    }
}
