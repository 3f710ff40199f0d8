package io.seckill.sim.bench;

import java.util.Collection;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A measured value beside its yardstick, and the ratio of the two that is aimed for. */
record Figure(
        String unit, double value, String yardstickName, double yardstick, double target, boolean higherIsBetter) {
    static final String HEADING = row("scenario", "figure", "measured", "yardstick", "", "ratio", "target", "");

    static Figure atLeast(double target, String unit, double value, String yardstickName, double yardstick) {
        return new Figure(unit, value, yardstickName, yardstick, target, true);
    }

    static Figure atMost(double target, String unit, double value, String yardstickName, double yardstick) {
        return new Figure(unit, value, yardstickName, yardstick, target, false);
    }

    static <T> double median(Collection<T> runs, ToDoubleFunction<T> measure) {
        double[] sorted = runs.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    boolean met() {
        return higherIsBetter ? value >= target * yardstick : value <= target * yardstick;
    }

    String line(String scenario) {
        return row(
                scenario,
                unit,
                number(value),
                yardstickName,
                number(yardstick),
                String.format(Locale.ROOT, "%.2f", value / yardstick),
                String.format(Locale.ROOT, "%s %.2f", higherIsBetter ? ">=" : "<=", target),
                met() ? "met" : "MISSED");
    }

    static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 || value == Math.rint(value) ? "%,.0f" : "%.2f", value);
    }

    private static String row(Object... cells) {
        return String.format(Locale.ROOT, "%-11s %-22s %10s  %-16s %10s %7s  %-8s %s", cells)
                .stripTrailing();
    }
}
