package io.seckill.sim.report;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.Json;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Comparison;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A result in words, and as the terminal shows it. */
public final class Summary {
    static final String CHANCE = "Chance allows what " + Run.Group.CHANCE_PERCENT + " of 100 blind draws give, among"
            + " those who enter and stay. " + Table.BEYOND_MARK + " The group's units lie outside that.";

    private Summary() {}

    public static String text(Simulation simulation) {
        List<Run> runs = simulation.runs();
        List<String> parts = new ArrayList<>();
        tables(runs).forEach(table -> parts.add(table.text()));
        if (runs.size() == 1 && runs.get(0).steps().size() > 1) {
            parts.add(Table.ofSteps(runs.get(0)).text());
        }
        if (!withGroups(runs).isEmpty()) {
            parts.add(Table.ofGroups(withGroups(runs)).text() + CHANCE + "\n");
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

    static List<Table> tables(List<Run> runs) {
        Comparison comparison = new Comparison(runs);
        boolean hasLadder = comparison.steps().stream()
                .anyMatch(run -> !comparison.stepBefore(run).equals(comparison.base(run)));
        return hasLadder
                ? List.of(Table.ofThroughput(comparison), Table.ofGains(comparison), Table.ofCosts(runs))
                : List.of(Table.ofThroughput(comparison), Table.ofCosts(runs));
    }

    /** The crowd in one sentence. */
    public static String of(Load load) {
        String arrival = load.arrival() == Arrival.AT_ONCE
                ? "at once"
                : "over " + load.seconds() + " s (" + load.arrival().option() + ")";
        String turns =
                count(load.connections()) + " at a time" + (load.arrival() == Arrival.AT_ONCE ? "" : ", " + arrival);
        String manner = switch (load.scenario()) {
            case SHOPPING ->
                (load.rounds() == 1 ? "one read" : load.rounds() + " reads") + ", a purchase and its result, " + turns;
            case PURCHASE, BROWSE -> (load.rounds() == 1 ? "one call" : load.rounds() + " calls") + " each, " + turns;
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
        Comparison comparison = new Comparison(simulation.runs());
        if (simulation.runs().stream().anyMatch(Run::generatorBound)) {
            notes.add(Table.BOUND_MARK + " Gatling ran out of CPU before the server did, so the server can do more.");
        }
        Run.Cpu cpu = simulation.runs().getLast().cpu();
        if (cpu != null) {
            notes.add(Table.ESTIMATE_MARK + " Not measured: the QPS at which the CPU that was used would fill "
                    + cpu.cores() + " cores. A lock or a disk can stop a pipeline sooner.");
        }
        if (!comparison.unseen().isEmpty()) {
            notes.add("Could not be seen, so left out of CPU and the ceiling: "
                    + comparison.unseen().stream().map(Table::name).collect(Collectors.joining(", ")) + ".");
        }
        if (comparison.repeats() > 1) {
            notes.add("Medians of " + comparison.repeats() + " runs. A spread is the lowest and the highest, and two"
                    + " that overlap are no difference.");
        } else if (!comparison.steps().isEmpty()) {
            notes.add("A single run has no spread, so a small difference may be chance.");
        }
        if (simulation.shop() != null) {
            notes.add(
                    simulation.overHttps()
                            ? "HTTPS, with a new connection and a full handshake for each shopper."
                            : "Plain HTTP: no figure includes a TLS handshake.");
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
