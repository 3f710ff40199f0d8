package io.seckill.sim.run;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.simulation.Run;
import io.seckill.sim.admin.FairStart;
import io.seckill.sim.crowd.Reading;
import io.seckill.sim.crowd.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What it takes for a server to have served a crowd well. */
public record Goal(int p99Millis) {
    static final String GENERATOR_CPU = "CPU of the load generator's machine";

    private static final double MAX_SHED = 0.01;
    private static final double MAX_ERRORS = 0.001;
    private static final double MAX_OVERRUN = 1.1;

    /** How the run fell short, if it did. */
    Optional<String> breach(Run run) {
        if (!run.booksAreRight()) {
            return Optional.of("the audit failed");
        } else if (run.errors() > MAX_ERRORS * run.requests()) {
            return Optional.of(count(run.errors()) + " of " + count(run.requests()) + " requests failed");
        } else if (run.shed() > MAX_SHED * run.requests()) {
            return Optional.of(count(run.shed()) + " of " + count(run.requests()) + " requests were turned away");
        } else if (run.p99Ms() > p99Millis) {
            return Optional.of("p99 was " + count(run.p99Ms()) + " ms against a goal of " + count(p99Millis) + " ms");
        } else if (run.seconds() > allowedSeconds(run)) {
            return Optional.of("a crowd that came within " + run.load().seconds() + " s took " + count(run.seconds())
                    + " s to serve");
        }
        return Optional.empty();
    }

    /** Time for the crowd to come, and for its last shopper to wait for any turn and make each call within the goal. */
    private double allowedSeconds(Run run) {
        boolean hasLine = run.steps().stream().anyMatch(step -> step.name().equals(Step.LINE.title()));
        return run.load().seconds() * MAX_OVERRUN
                + run.steps().size() * p99Millis / 1000.0
                + (hasLine ? FairStart.MARGIN.toSeconds() + FairStart.CLAIM_SECONDS : 0);
    }

    /** Whether a breach may be the generator's doing, because its machine had no CPU left. */
    static boolean generatorWasStarved(Run run) {
        return run.booksAreRight()
                && run.resources().stream()
                        .anyMatch(resource ->
                                resource.name().equals(GENERATOR_CPU) && resource.used() >= Recording.SATURATED);
    }

    /** The most used first. A queue counts as used up when its wait reaches the goal or it turns requests away. */
    List<Run.Resource> resources(Recording recording, ServerWatch server) {
        List<Run.Resource> resources = new ArrayList<>(List.of(
                resource(GENERATOR_CPU, recording.peakMachineBusy()), resource("Server CPU", server.peakCpu())));
        addQueue(resources, "Password checks", recording.of(Step.SIGN_IN));
        addQueue(resources, "Taking purchases", recording.of(Step.BUY));
        addQueue(resources, "Storing orders in MySQL", recording.of(Step.RESULT));
        addQueue(resources, "Recording payments", recording.of(Step.PAY));
        resources.sort(Comparator.comparingDouble(Run.Resource::used).reversed());
        return resources;
    }

    private void addQueue(List<Run.Resource> resources, String name, Reading.Count calls) {
        long all = calls.answers() + calls.shed();
        if (all > 0) {
            resources.add(
                    resource(name, Math.max(calls.percentileMillis(99) / p99Millis, calls.shed() / (MAX_SHED * all))));
        }
    }

    private static Run.Resource resource(String name, double used) {
        return new Run.Resource(name, Math.round(100 * Math.min(1, used)) / 100.0);
    }

    /** Every wait grows once the CPU is gone, so a saturated CPU is named before any queue. */
    static Run.Resource scarcest(Run run) {
        return run.resources().stream()
                .filter(resource -> resource.name().contains("CPU") && resource.used() >= Recording.SATURATED)
                .findFirst()
                .orElse(run.resources().get(0));
    }
}
