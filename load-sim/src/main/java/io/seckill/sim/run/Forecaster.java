package io.seckill.sim.run;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.sale.Allocation;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import io.seckill.sim.crowd.Loads;
import java.util.ArrayList;
import java.util.List;

/** Sends the expected crowd at a copy of a sale, then doubles it until it breaks, or halves it until it holds. */
public record Forecaster(String saleId, Trial expected) implements Experiment {
    private static final int DOUBLINGS = 2;
    private static final int HALVINGS = 3;

    @Override
    public Findings conduct(Rehearser rehearser) {
        Load load = expected.load();
        Goal goal = rehearser.goal();
        rehearser.requireSocketsFor(load);
        rehearser.warmUp(of(load.shoppers()).warmUp());
        List<Run> runs = new ArrayList<>();
        boolean holds = holds(rehearser, load.shoppers(), runs);
        int shoppers = load.shoppers();
        for (int step = 0; step < (holds ? DOUBLINGS : HALVINGS); step++) {
            shoppers = holds ? 2 * shoppers : shoppers / 2;
            if (shoppers == 0
                    || shoppers > Loads.MAX_SHOPPERS
                    || !rehearser.canSend(of(shoppers).load())
                    || holds(rehearser, shoppers, runs) != holds) {
                break;
            }
        }
        return new Findings(runs, runs.get(0), conclude(goal, runs), null);
    }

    private boolean holds(Rehearser rehearser, int shoppers, List<Run> runs) {
        Run run = rehearser.measure(of(shoppers));
        runs.add(run);
        rehearser.announce(run);
        return rehearser.goal().breach(run).isEmpty();
    }

    private Trial of(int shoppers) {
        return expected.with(
                count(shoppers) + " shoppers",
                expected.load().resized(shoppers, expected.load().stock()));
    }

    /** The first run is that of the expected crowd. */
    Forecast conclude(Goal goal, List<Run> runs) {
        Run first = runs.get(0);
        int largestHeld = runs.stream()
                .filter(run -> goal.breach(run).isEmpty())
                .mapToInt(run -> run.load().shoppers())
                .max()
                .orElse(0);
        Run strained = runs.stream()
                .filter(run -> goal.breach(run).isPresent())
                .findFirst()
                .orElse(runs.getLast());
        Forecast.Verdict verdict = goal.breach(first).isEmpty()
                ? Forecast.Verdict.HOLDS
                : Goal.generatorWasStarved(first) ? Forecast.Verdict.INCONCLUSIVE : Forecast.Verdict.FAILS;
        Run.Resource scarcest = Goal.scarcest(strained);
        long checkouts = expected.allocation() == Allocation.DRAW
                ? Math.min(first.load().stock(), first.load().shoppers())
                : runs.stream()
                        .filter(run -> run.load().shoppers() <= first.load().shoppers())
                        .mapToLong(Run::peakCheckoutsPerSecond)
                        .max()
                        .orElseThrow();
        String explanation = String.join(
                " ",
                answer(verdict, first, goal),
                largestHeld == 0
                        ? "None of the smaller crowds that were tried held either."
                        : "The largest crowd that held was " + count(largestHeld) + ".",
                goal.breach(strained).isPresent()
                        ? "First to run out, at " + strained.label() + ": " + scarcest.name() + "."
                        : "Nothing ran out; closest was " + scarcest.name() + ", at " + count(100 * scarcest.used())
                                + "%.",
                expected.allocation() == Allocation.DRAW
                        ? "The draw tells " + count(checkouts) + " winners at one moment that they can pay."
                        : "Your checkout must take up to " + count(checkouts) + " shoppers a second.");
        double headroom = Math.round(100.0 * largestHeld / first.load().shoppers()) / 100.0;
        return new Forecast(
                saleId, first.load().shoppers(), verdict, headroom, scarcest.name(), checkouts, explanation);
    }

    private static String answer(Forecast.Verdict verdict, Run first, Goal goal) {
        String breach = goal.breach(first).orElse("");
        return switch (verdict) {
            case HOLDS -> "The sale holds with " + first.label() + ", at a p99 of " + count(first.p99Ms()) + " ms.";
            case FAILS -> "The sale fails with " + first.label() + ": " + breach + ".";
            case INCONCLUSIVE ->
                "With " + first.label() + " " + breach + ", but the load generator's machine had no CPU left, so the"
                        + " server may do better. Send the crowd from other machines with --generator.";
        };
    }
}
