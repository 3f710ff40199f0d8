package io.seckill.sim;

import static io.seckill.sim.Checks.range;
import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.simulation.Capacity;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Run;
import io.seckill.sim.run.Experiment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What makes the exit status 1. */
final class Thresholds {
    @Option(names = "--min-qps", paramLabel = "N", description = "Fail below this QPS.")
    @Nullable
    Integer minQps;

    @Option(names = "--min-orders", paramLabel = "N", description = "Fail below this many orders a second.")
    @Nullable
    Integer minOrdersPerSecond;

    @Option(names = "--max-p99", paramLabel = "MS", description = "Fail above this p99.")
    @Nullable
    Integer maxP99Millis;

    @Option(names = "--max-errors", paramLabel = "N", description = "Fail above this many errors.")
    @Nullable
    Integer maxErrors;

    void check() {
        range("--min-qps", minQps, 0, Integer.MAX_VALUE);
        range("--min-orders", minOrdersPerSecond, 0, Integer.MAX_VALUE);
        range("--max-p99", maxP99Millis, 0, Integer.MAX_VALUE);
        range("--max-errors", maxErrors, 0, Integer.MAX_VALUE);
    }

    List<String> failures(Experiment.Findings findings) {
        List<String> failures = new ArrayList<>();
        for (Run run : findings.runs()) {
            run.problems().forEach(problem -> failures.add("The audit of " + run.label() + ": " + problem));
            if (run.qps() == 0) {
                failures.add(run.label() + " gave no right answer.");
            }
        }
        Run run = findings.judged();
        if (minQps != null && run.qps() < minQps) {
            failures.add(run.label() + " reached " + count(run.qps()) + " QPS, below --min-qps " + minQps + ".");
        }
        if (minOrdersPerSecond != null && run.ordersPerSecond() < minOrdersPerSecond) {
            failures.add(run.label() + " committed " + count(run.ordersPerSecond())
                    + " orders a second, below --min-orders " + minOrdersPerSecond + ".");
        }
        if (maxP99Millis != null && run.p99Ms() > maxP99Millis) {
            failures.add(
                    run.label() + " had a p99 of " + count(run.p99Ms()) + " ms, above --max-p99 " + maxP99Millis + ".");
        }
        if (maxErrors != null && run.errors() > maxErrors) {
            failures.add(
                    run.label() + " had " + count(run.errors()) + " errors, above --max-errors " + maxErrors + ".");
        }
        Forecast forecast = findings.forecast();
        if (forecast != null && forecast.verdict() != Forecast.Verdict.HOLDS) {
            failures.add("The sale was not shown to hold.");
        }
        Capacity capacity = findings.capacity();
        if (capacity != null && capacity.shoppersPerSecond() == 0) {
            failures.add("No rate met the goal.");
        }
        return failures;
    }
}
