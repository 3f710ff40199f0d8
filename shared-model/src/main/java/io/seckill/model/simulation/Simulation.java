package io.seckill.model.simulation;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one {@code simulate} command: what {@code --json} writes, and what the home keeps.
 *
 * @param id the name of its folder in the home
 * @param failures why the exit status is not 0: books that are off, or thresholds that were missed
 * @param notes what a reader needs to know to judge the figures
 */
public record Simulation(
        String id,
        Instant startedAt,
        String server,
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

    public boolean passed() {
        return failures.isEmpty();
    }
}
