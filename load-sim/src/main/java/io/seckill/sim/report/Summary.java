package io.seckill.sim.report;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.Json;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A result in words, and as the terminal shows it. */
public final class Summary {
    private Summary() {}

    public static String text(Simulation simulation) {
        List<Run> runs = simulation.runs();
        List<String> parts = new ArrayList<>(List.of(Table.ofRuns(runs).text()));
        if (runs.size() == 1 && runs.get(0).steps().size() > 1) {
            parts.add(Table.ofSteps(runs.get(0)).text());
        }
        if (!withGroups(runs).isEmpty()) {
            parts.add(Table.ofGroups(withGroups(runs)).text());
        }
        List<String> lines = new ArrayList<>(notes(simulation));
        answer(simulation).ifPresent(lines::add);
        if (booksAreRight(simulation)) {
            lines.add("The books balance: nothing oversold, nothing lost.");
        }
        simulation.failures().forEach(failure -> lines.add("FAILED: " + failure));
        parts.add(String.join("\n", lines) + "\n");
        return String.join("\n", parts);
    }

    /** The crowd in one sentence. */
    public static String of(Load load) {
        String arrival = load.arrival() == Arrival.AT_ONCE
                ? "at once"
                : "over " + load.seconds() + " s (" + load.arrival().option() + ")";
        String manner = switch (load.scenario()) {
            case PURCHASE, BROWSE ->
                (load.rounds() == 1 ? "one call" : load.rounds() + " calls") + " each, on "
                        + count(load.connections()) + " connections"
                        + (load.arrival() == Arrival.AT_ONCE ? "" : ", " + arrival);
            case FLASH_CROWD, BOTS, CAPACITY -> arrival + ", captcha " + Json.name(load.captcha());
        };
        return count(load.shoppers()) + " shoppers for " + count(load.stock()) + " units, " + manner;
    }

    static boolean booksAreRight(Simulation simulation) {
        return simulation.runs().stream().allMatch(Run::booksAreRight);
    }

    static List<Run> withGroups(List<Run> runs) {
        return runs.stream().filter(run -> !run.groups().isEmpty()).toList();
    }

    static List<String> notes(Simulation simulation) {
        List<String> notes = new ArrayList<>();
        if (simulation.runs().stream().anyMatch(Run::generatorBound)) {
            notes.add(Table.BOUND_MARK + " " + Table.BOUND_NOTE);
        }
        notes.addAll(simulation.notes());
        return notes;
    }

    static Optional<String> answer(Simulation simulation) {
        return Optional.ofNullable(simulation.forecast())
                .map(forecast -> forecast.explanation())
                .or(() -> Optional.ofNullable(simulation.capacity()).map(capacity -> capacity.explanation()));
    }
}
