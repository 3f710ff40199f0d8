package io.seckill.sim.crowd;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the answers that a generator's shoppers get. Gatling's event loops write, and one other thread reads. */
public final class Meter {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final Map<Step, Reading.Count> steps = new EnumMap<>(Step.class);
    private final Map<String, Long> faults = new HashMap<>();
    private long startNanos;
    private long cpuNanos;
    private long won;
    private long held;
    private long soldOut;
    private long lastWinMicros;
    private Reading.@Nullable Span rush;

    synchronized void start(long nanos) {
        startNanos = nanos;
        cpuNanos = SYSTEM.getProcessCpuTime();
        machineBusySinceLastAsked();
    }

    synchronized void right(Step step, long latencyMillis) {
        count(step, latencyMillis).right(latencyMillis);
    }

    synchronized void soldOut(Step step, long latencyMillis) {
        soldOut++;
        right(step, latencyMillis);
    }

    synchronized void shed(Step step, long latencyMillis) {
        count(step, latencyMillis).shedOne();
    }

    synchronized void error(Step step, String cause) {
        count(step, 0).error();
        faults.merge(step.title() + ": " + cause, 1L, Long::sum);
    }

    synchronized void won() {
        won++;
        lastWinMicros = nowMicros();
    }

    synchronized void held() {
        held++;
    }

    public synchronized Reading read(boolean last) {
        Map<Step, Reading.Answers> answers = new EnumMap<>(Step.class);
        steps.forEach((step, count) -> answers.put(step, count.freeze()));
        long cpu = SYSTEM.getProcessCpuTime();
        Reading reading = new Reading(
                last,
                answers,
                won,
                held,
                soldOut,
                Map.copyOf(faults),
                rush,
                lastWinMicros,
                (cpu - cpuNanos) / 1_000_000,
                machineBusySinceLastAsked());
        steps.clear();
        faults.clear();
        won = 0;
        held = 0;
        soldOut = 0;
        cpuNanos = cpu;
        return reading;
    }

    private Reading.Count count(Step step, long latencyMillis) {
        if (step.inRush()) {
            long now = nowMicros();
            rush = new Reading.Span(Math.max(0, now - latencyMillis * 1000), now).and(rush);
        }
        return steps.computeIfAbsent(step, absent -> new Reading.Count());
    }

    private static double machineBusySinceLastAsked() {
        double load = SYSTEM.getCpuLoad();
        return load >= 0 ? load : 0;
    }

    private long nowMicros() {
        return (System.nanoTime() - startNanos) / 1000;
    }
}
