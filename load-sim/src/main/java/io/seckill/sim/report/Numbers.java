package io.seckill.sim.report;

import io.seckill.model.simulation.Comparison;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How figures are written, the same on every machine. */
public final class Numbers {
    static final String NONE = "-";

    private Numbers() {}

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(double number) {
        return count(Math.round(number));
    }

    /** With a decimal place while that still says something. */
    static String figure(double number) {
        return number < 100 && number != 0 ? String.format(Locale.ROOT, "%.1f", number) : count(number);
    }

    /** Gatling counts whole milliseconds. */
    static String millis(double millis) {
        return millis < 1 ? "<1" : count(millis);
    }

    static String times(@Nullable Double ratio) {
        return ratio == null ? NONE : (ratio < 1 ? String.format(Locale.ROOT, "%.2f", ratio) : figure(ratio)) + "x";
    }

    static String gain(Optional<Comparison.Gain> gain) {
        return gain.map(known -> known.noDifference() ? "no difference" : times(known.times()))
                .orElse(NONE);
    }

    static String seconds(@Nullable Double seconds) {
        return seconds == null ? NONE : String.format(Locale.ROOT, "%.2f", seconds);
    }

    static String percent(long part, long whole) {
        return whole == 0 ? NONE : String.format(Locale.ROOT, "%.1f%%", 100.0 * part / whole);
    }
}
