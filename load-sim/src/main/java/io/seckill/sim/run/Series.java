package io.seckill.sim.run;

import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Run;
import java.util.ArrayList;
import java.util.List;

/**
 * The same crowd on one trial after another. Where their pipelines differ, each is compared with the first. Their
 * repeats alternate, so that a machine whose speed drifts favours none of them.
 */
public record Series(List<Trial> trials, int repeats) implements Experiment {

    @Override
    public Findings conduct(Rehearser rehearser) {
        Trial last = trials.getLast();
        boolean compares = trials.get(0).pipeline() != last.pipeline();
        rehearser.requireSocketsFor(last.load());
        if (compares) {
            // Otherwise the first pipeline would share its cores with the compiling of Gatling and of the HTTP server.
            rehearser.warmUp(new Trial(
                    "Gatling", Pipeline.BATCHED, last.allocation(), last.paymentWindowSeconds(), last.load()));
        }
        List<Repeats> series = trials.stream().map(_ -> new Repeats(repeats)).toList();
        List<Run> runs = new ArrayList<>();
        for (int repeat = 1; repeat <= repeats; repeat++) {
            for (int i = 0; i < trials.size(); i++) {
                if (repeat == 1) {
                    rehearser.warmUp(trials.get(i).warmUp());
                }
                rehearser.measure(trials.get(i), series.get(i));
                if (repeat == repeats) {
                    Run run = series.get(i).typical();
                    runs.add(compares ? run.beside(runs.isEmpty() ? run : runs.get(0), run.label()) : run);
                    rehearser.announce(runs.getLast());
                }
            }
        }
        return new Findings(runs, runs.getLast(), null, null);
    }
}
