package io.seckill.model.simulation;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one {@code simulate} command: what {@code --json} writes, and what the home keeps.
 *
 * @param id the name of its folder in the home
 * @param shop where the crowd was sent; null in a result that does not say
 * @param failures why the exit status is not 0: books that are off, or thresholds that were missed
 * @param notes what a reader needs to know to judge the figures
 */
public record Simulation(
        String id,
        Instant startedAt,
        String server,
        @Nullable String shop,
        Scenario scenario,
        List<Machine> generators,
        List<Run> runs,
        @Nullable Forecast forecast,
        @Nullable Capacity capacity,
        List<String> failures,
        List<String> notes) {

    /** Where a load generator ran. */
    public record Machine(
            String processor, int cores, long memoryMiB, String system, String java, boolean sharedWithServer) {}

    /** Then each shopper had a connection of their own, and made its handshake. */
    public boolean overHttps() {
        return shop != null && shop.startsWith("https:");
    }

    public boolean passed() {
        return failures.isEmpty();
    }
}
