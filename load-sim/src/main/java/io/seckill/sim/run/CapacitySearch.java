package io.seckill.sim.run;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.simulation.Capacity;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Raises the arrival rate by half from run to run until the goal breaks. */
public record CapacitySearch(Trial trial, int startRate, int maxRate) implements Experiment {

    @Override
    public Findings conduct(Rehearser rehearser) {
        rehearser.requireSocketsFor(at(startRate).load());
        rehearser.warmUp(at(startRate).warmUp());
        List<Run> runs = new ArrayList<>();
        int good = 0;
        String end = "No higher rate was tried.";
        for (int rate = startRate; good < maxRate; rate = Math.min(maxRate, rate + (rate + 1) / 2)) {
            if (!rehearser.canSend(at(rate).load())) {
                end = "The generators have too few sockets for a higher rate.";
                break;
            }
            Run run = rehearser.measure(at(rate));
            runs.add(run);
            rehearser.announce(run);
            Optional<String> breach = rehearser.goal().breach(run);
            if (breach.isPresent()) {
                end = "At " + count(rate) + " a second " + breach.get() + ". " + cause(run);
                break;
            }
            good = rate;
        }
        String found = good == 0
                ? "Even the first rate missed the goal. "
                : "The last good rate is " + count(good) + " shoppers a second. ";
        String goodLabel = at(good).label();
        Run judged = runs.stream()
                .filter(run -> run.label().equals(goodLabel))
                .findFirst()
                .orElse(runs.get(0));
        return new Findings(
                runs, judged, null, new Capacity(good, rehearser.goal().p99Millis(), found + end));
    }

    private static String cause(Run run) {
        return Goal.generatorWasStarved(run)
                ? "The load generator's machine had no CPU left, so the server alone may take more."
                : "First to run out: " + Goal.scarcest(run).name() + ".";
    }

    private Trial at(int rate) {
        Load load = trial.load();
        return trial.with(count(rate) + "/s", load.resized(rate * load.seconds(), load.stock()));
    }
}
