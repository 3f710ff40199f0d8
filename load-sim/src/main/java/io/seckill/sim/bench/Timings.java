package io.seckill.sim.bench;

import io.seckill.sim.harness.HarnessFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The milliseconds that each piece of work took, at each size of the shop. */
final class Timings {
    private final Map<String, Map<Integer, List<Double>>> samples = new LinkedHashMap<>();
    private final List<Integer> sizes = new ArrayList<>();

    private final List<String> words;

    /** Only work that has one of the words in its name is noted; with no words, all. */
    Timings(List<String> words) {
        this.words = words;
    }

    boolean wants(String work) {
        return words.isEmpty() || words.stream().anyMatch(work::contains);
    }

    /** What is added from now on is for a shop with this many orders. */
    void begin(int orders) {
        sizes.add(orders);
    }

    void addSince(String work, long startNanos) {
        add(work, (double) (System.nanoTime() - startNanos) / 1e6);
    }

    void add(String work, double millis) {
        if (!wants(work)) {
            return;
        }
        samples.computeIfAbsent(work, ignored -> new HashMap<>())
                .computeIfAbsent(sizes.get(sizes.size() - 1), ignored -> new ArrayList<>())
                .add(millis);
    }

    Set<String> names() {
        return samples.keySet();
    }

    /** At the last size. */
    double slowest(Predicate<String> among) {
        return names().stream()
                .filter(among)
                .mapToDouble(this::last)
                .max()
                .orElseThrow(() -> new HarnessFailure("No call has any of the words " + words + "."));
    }

    /** From the size before the last, among work that takes long enough for a ratio to mean something. */
    double worstGrowth(double fromMillis) {
        return names().stream()
                .filter(work -> last(work) >= fromMillis)
                .mapToDouble(this::growth)
                .max()
                .orElse(1);
    }

    /** Medians, the slowest first. */
    List<String> table() {
        boolean grew = sizes.size() > 1;
        StringBuilder heading = new StringBuilder();
        sizes.forEach(size -> heading.append(cell(Figure.number(size))));
        List<String> lines =
                new ArrayList<>(List.of(heading + (grew ? cell("growth") : "") + "  milliseconds, by orders stored"));
        for (String work : names().stream()
                .sorted(Comparator.comparingDouble(this::last).reversed())
                .toList()) {
            StringBuilder line = new StringBuilder();
            sizes.forEach(size -> line.append(cell(String.format(Locale.ROOT, "%,.1f", median(work, size)))));
            lines.add(line + (grew ? cell(String.format(Locale.ROOT, "%.1f", growth(work))) : "") + "  " + work);
        }
        return lines;
    }

    private double last(String work) {
        return median(work, sizes.get(sizes.size() - 1));
    }

    private double growth(String work) {
        return last(work) / median(work, sizes.get(sizes.size() - 2));
    }

    private double median(String work, int size) {
        return Figure.median(
                samples.getOrDefault(work, Map.of()).getOrDefault(size, List.of(Double.NaN)), millis -> millis);
    }

    private static String cell(String text) {
        return String.format(Locale.ROOT, "%10s", text);
    }
}
