package io.seckill.sim.report;

import com.google.errorprone.annotations.FormatMethod;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Second;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The page's charts, in plain HTML and SVG so that it needs no script. */
final class Graphs {
    private static final int COLOURS = 6;
    private static final int WIDTH = 520;
    private static final int HEIGHT = 230;
    private static final int LEFT = 54;
    private static final int RIGHT = WIDTH - 18;
    private static final int TOP = 12;
    private static final int BOTTOM = HEIGHT - 26;
    private static final int GRID_LINES = 4;
    private static final int MAX_DOTS = 30;

    private Graphs() {}

    /** The last run, which is the "after", has the first colour. */
    private static String colour(int index, int runs) {
        return "c" + (runs - 1 - index) % COLOURS;
    }

    static String bars(
            String title, String hint, List<Run> runs, ToDoubleFunction<Run> value, Function<Run, String> text) {
        double most = runs.stream().mapToDouble(value).max().orElse(0);
        StringBuilder bars = new StringBuilder();
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            double share = most > 0 ? value.applyAsDouble(run) / most : 0;
            bars.append(bar(run.label(), share, colour(i, runs.size()), text.apply(run)));
        }
        return figure(title, hint, "<div class=bars>" + bars + "</div>");
    }

    static String bar(String label, double share, String colour, String text) {
        return format(
                "<span>%s</span><span class=track><i class=%s style=\"width:%.1f%%\"></i></span><b>%s</b>",
                Html.text(label), colour, 100 * share, Html.text(text));
    }

    static String lines(String title, String hint, List<Run> runs, ToDoubleFunction<Second> value) {
        int seconds = runs.stream().mapToInt(run -> run.timeline().size()).max().orElse(1);
        double step = roundStep(runs.stream()
                        .flatMap(run -> run.timeline().stream())
                        .mapToDouble(value)
                        .max()
                        .orElse(0)
                / GRID_LINES);
        StringBuilder svg = new StringBuilder(axes(seconds, step));
        StringBuilder legend = new StringBuilder();
        for (int i = 0; i < runs.size(); i++) {
            String colour = colour(i, runs.size());
            StringBuilder points = new StringBuilder();
            svg.append("<g class=").append(colour).append('>');
            for (Second second : runs.get(i).timeline()) {
                double x = x(second.second(), seconds);
                double y = BOTTOM - (BOTTOM - TOP) * value.applyAsDouble(second) / (step * GRID_LINES);
                points.append(format("%.1f,%.1f ", x, y));
                svg.append(seconds > MAX_DOTS ? "" : format("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>", x, y));
            }
            svg.append("<polyline points=\"").append(points).append("\"/></g>");
            legend.append(format(
                    "<span><i class=%s></i>%s</span>",
                    colour, Html.text(runs.get(i).label())));
        }
        return figure(
                title,
                hint,
                format(
                        "<svg viewBox=\"0 0 %d %d\" role=img aria-label=\"%s\">%s</svg><div class=legend>%s</div>",
                        WIDTH, HEIGHT, Html.text(title), svg, legend));
    }

    private static String axes(int seconds, double step) {
        StringBuilder axes = new StringBuilder();
        for (int line = 0; line <= GRID_LINES; line++) {
            int y = BOTTOM - (BOTTOM - TOP) * line / GRID_LINES;
            axes.append(format(
                    "<line x1=\"%d\" x2=\"%d\" y1=\"%d\" y2=\"%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>",
                    LEFT, RIGHT, y, y, LEFT - 8, y + 4, Numbers.count(step * line)));
        }
        int every = (int) roundStep(seconds / 8.0);
        for (int second = 0; second <= seconds; second += every) {
            axes.append(format(
                    "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%d s</text>",
                    x(second, seconds), HEIGHT - 6, second));
        }
        return axes.toString();
    }

    private static double x(int second, int seconds) {
        return LEFT + (double) (RIGHT - LEFT) * second / Math.max(1, seconds);
    }

    /** The smallest whole number of the form 1, 2 or 5 times a power of ten that is not below {@code least}. */
    private static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(1, least))));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }

    private static String figure(String title, String hint, String body) {
        return "<figure><figcaption>" + Html.text(title) + "<small>" + Html.text(hint) + "</small></figcaption>" + body
                + "</figure>";
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
