package io.seckill.sim.report;

import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Two kept simulations side by side. */
public final class Difference {
    private Difference() {}

    /** Each later run follows the earlier one of its label; where no labels match, the last runs of the two are paired. */
    public static Simulation of(Simulation before, Simulation after) {
        List<Run> runs = new ArrayList<>();
        List<String> notes =
                new ArrayList<>(List.of("Before is " + before.id() + ", and after is " + after.id() + "."));
        for (Run later : after.runs()) {
            before.runs().stream()
                    .filter(earlier -> earlier.label().equals(later.label()))
                    .findFirst()
                    .ifPresent(earlier -> pair(earlier, later, runs, notes));
        }
        if (runs.isEmpty()) {
            pair(last(before), last(after), runs, notes);
        }
        if (before.overHttps() != after.overHttps()) {
            notes.add("Only one of the two gave each shopper an HTTPS connection of their own.");
        }
        return new Simulation(
                before.id() + " and " + after.id(),
                after.startedAt(),
                before.server().equals(after.server()) ? after.server() : before.server() + " and " + after.server(),
                after.shop(),
                after.scenario(),
                Stream.concat(before.generators().stream(), after.generators().stream())
                        .distinct()
                        .toList(),
                runs,
                null,
                null,
                List.of(),
                notes.stream().distinct().toList());
    }

    private static void pair(Run earlier, Run later, List<Run> runs, List<String> notes) {
        runs.add(earlier.beside(earlier, earlier.label() + " before"));
        runs.add(later.beside(runs.getLast(), later.label() + " after"));
        if (!earlier.load().equals(later.load())) {
            notes.add("The crowds differ. Before: " + earlier.load().scenario().option() + ", "
                    + Summary.of(earlier.load()) + ". After: "
                    + later.load().scenario().option() + ", "
                    + Summary.of(later.load()) + ".");
        }
    }

    private static Run last(Simulation simulation) {
        return simulation.runs().getLast();
    }
}
