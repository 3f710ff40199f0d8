package io.seckill.sim.run;

import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Second;
import io.seckill.model.simulation.Simulation.Machine;
import io.seckill.sim.admin.Books;
import io.seckill.sim.crowd.Reading;
import io.seckill.sim.crowd.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The readings of all generators over one run, merged. */
final class Recording {
    /** A machine this busy makes its processes wait for a core. */
    static final double SATURATED = 0.9;

    /** Where the server's CPU time leaves out a service's, a narrow lead proves nothing. */
    private static final double CLEAR_LEAD = 1.5;

    private final List<Machine> machines;
    private final Reading.Count rush = new Reading.Count();
    private final Reading.Count all = new Reading.Count();
    private final Map<Step, Reading.Count> steps = new EnumMap<>(Step.class);
    private final Map<String, Long> faults = new TreeMap<>();
    private final List<Second> timeline = new ArrayList<>();
    private Reading.@Nullable Span span;
    private long won;
    private long soldOut;
    private long lastWinMicros;
    private long peakHeld;
    private long answersWhileStarved;
    private long generatorCpuMillis;
    private double peakMachineBusy;

    Recording(List<Machine> machines) {
        this.machines = machines;
    }

    /** Takes one second's readings, by the index of their generator. */
    Second add(Map<Integer, Reading> readings) {
        Reading.Count second = new Reading.Count();
        long wonBefore = won;
        readings.forEach((generator, reading) -> add(machines.get(generator), reading, second));
        peakHeld = Math.max(
                peakHeld, readings.values().stream().mapToLong(Reading::held).sum());
        timeline.add(new Second(
                timeline.size() + 1,
                second.answers(),
                won - wonBefore,
                second.shed(),
                second.errors(),
                second.percentileMillis(50),
                second.percentileMillis(99)));
        return timeline.getLast();
    }

    private void add(Machine machine, Reading reading, Reading.Count second) {
        long rushBefore = rush.answers();
        reading.steps().forEach((step, answers) -> {
            steps.computeIfAbsent(step, absent -> new Reading.Count()).add(answers);
            second.add(answers);
            all.add(answers);
            if (step.inRush()) {
                rush.add(answers);
            }
        });
        reading.faults().forEach((cause, count) -> faults.merge(cause, count, Long::sum));
        won += reading.won();
        soldOut += reading.soldOut();
        lastWinMicros = Math.max(lastWinMicros, reading.lastWinMicros());
        span = reading.rush() == null ? span : reading.rush().and(span);
        if (machine.sharedWithServer()) {
            generatorCpuMillis += reading.cpuMillis();
        }
        if (rush.answers() > rushBefore) {
            peakMachineBusy = Math.max(peakMachineBusy, reading.machineBusy());
            answersWhileStarved += reading.machineBusy() >= SATURATED ? rush.answers() - rushBefore : 0;
        }
    }

    /**
     * Whether Gatling set the pace: most answers came while its machine had no CPU to spare, and, where the server
     * shares that machine, Gatling used more than the server and its services.
     */
    boolean generatorBound(long serverCpuMillis, boolean withAllServices) {
        boolean shared = machines.stream().allMatch(Machine::sharedWithServer);
        return 2 * answersWhileStarved > rush.answers()
                && (!shared || generatorCpuMillis > (withAllServices ? 1 : CLEAR_LEAD) * serverCpuMillis);
    }

    Reading.Count rush() {
        return rush;
    }

    Reading.Count all() {
        return all;
    }

    Reading.Count of(Step step) {
        return steps.getOrDefault(step, new Reading.Count());
    }

    long requests() {
        return all.answers() + all.shed() + all.errors();
    }

    long firstCallMicros() {
        return span == null ? 0 : span.fromMicros();
    }

    double rushSeconds() {
        return span == null ? 0 : (span.toMicros() - span.fromMicros()) / 1e6;
    }

    double secondsToLastWin() {
        return Math.max(0, lastWinMicros - firstCallMicros()) / 1e6;
    }

    Books.Told told() {
        return new Books.Told(won, soldOut > 0);
    }

    long peakHeld() {
        return peakHeld;
    }

    double peakMachineBusy() {
        return peakMachineBusy;
    }

    Map<String, Long> faults() {
        return faults;
    }

    List<Second> timeline() {
        return timeline;
    }

    List<Run.Step> steps() {
        List<Run.Step> shown = new ArrayList<>();
        steps.forEach((step, count) -> shown.add(new Run.Step(
                step.title(),
                count.answers(),
                count.shed(),
                count.errors(),
                count.percentileMillis(50),
                count.percentileMillis(99))));
        return shown;
    }
}
