package io.seckill.sim.bench;

import io.seckill.sim.harness.HarnessFailure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** A run of {@link Browsers}, with the CPU that it cost the server. Only a visit that ended as it should is counted. */
record Visits(Browsers.Result result, int count, Duration serverCpu) {

    static Visits measure(
            Rig rig,
            String label,
            Supplier<Duration> serverCpu,
            List<String> goodEndings,
            Callable<Browsers.Result> run)
            throws Exception {
        long ownPid = ProcessHandle.current().pid();
        Duration ownBefore = Rig.cpuTime(ownPid);
        Duration before = serverCpu.get();
        Browsers.Result result = run.call();
        Visits visits = new Visits(
                result,
                goodEndings.stream().mapToInt(result::count).sum(),
                serverCpu.get().minus(before));
        if (visits.count == 0) {
            throw new HarnessFailure("No visit ended as it should: " + result.describe());
        }
        rig.note(
                label,
                "%s visits/s for %s s; CPU for each %s µs, and the generator's %s (%s)"
                        .formatted(
                                Figure.number(visits.perSecond()),
                                Figure.number(result.seconds()),
                                Figure.number(visits.cpuMicrosEach()),
                                Figure.number(
                                        visits.microsEach(Rig.cpuTime(ownPid).minus(ownBefore))),
                                result.describe()));
        return visits;
    }

    double perSecond() {
        return count / result.seconds();
    }

    double cpuMicrosEach() {
        return microsEach(serverCpu);
    }

    private double microsEach(Duration time) {
        return (double) time.toNanos() / 1e3 / count;
    }
}
