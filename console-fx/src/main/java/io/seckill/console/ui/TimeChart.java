package io.seckill.console.ui;

import io.seckill.console.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.chart.AreaChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;

/** Figures over time, a line for each. Its memory is that of the points last shown. */
public final class TimeChart<T> {
    private static final int MIN_SPAN_SECONDS = 30;
    private static final int MAX_POINTS = 240;
    private static final List<Integer> TICK_SECONDS =
            List.of(5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 3 * 3600, 6 * 3600, 86_400);

    private record Line<T>(ToDoubleFunction<T> value, XYChart.Series<Number, Number> series) {}

    private final NumberAxis time = new NumberAxis(0, MIN_SPAN_SECONDS, 10);
    private final NumberAxis size = new NumberAxis(0, 1, 1);
    private final AreaChart<Number, Number> chart = Ui.styled(new AreaChart<>(time, size), "time-chart");
    private final HBox legend = new HBox(10);
    private final List<Line<T>> lines = new ArrayList<>();
    private final ToLongFunction<T> second;
    private final ObjectProperty<Font> legendFont = new SimpleObjectProperty<>(Font.getDefault());
    private final String title;

    public TimeChart(String title, ToLongFunction<T> second, LongFunction<String> tickName) {
        this.title = title;
        this.second = second;
        chart.setAnimated(false);
        chart.setCreateSymbols(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setVerticalZeroLineVisible(false);
        chart.setHorizontalZeroLineVisible(false);
        chart.setAccessibleText(title);
        chart.setMinSize(0, 90);
        chart.setPrefSize(100, 100);
        time.setTickLabelFormatter(Ui.converter(value -> tickName.apply(value.longValue())));
        size.setTickLabelFormatter(Ui.converter(value -> Formats.compact(value.doubleValue())));
        for (NumberAxis axis : List.of(time, size)) {
            axis.setMinorTickVisible(false);
            axis.setTickMarkVisible(false);
            axis.tickLabelFontProperty().bind(legendFont);
        }
        legend.setAlignment(Pos.CENTER_RIGHT);
    }

    public TimeChart<T> line(String name, Tone tone, ToDoubleFunction<T> value) {
        XYChart.Series<Number, Number> series = new XYChart.Series<>();
        series.setName(name);
        chart.getData().add(series);
        tone.on(series.getNode());
        lines.add(new Line<>(value, series));
        Label key = Ui.key(name, tone);
        // An axis does not inherit the window's typeface.
        legendFont.bind(key.fontProperty());
        legend.getChildren().add(key);
        return this;
    }

    public VBox card() {
        return Layouts.card(Layouts.heading(title, legend), Layouts.grow(chart));
    }

    /** The samples are in order of time. Where there are too many to draw, each point is the peak of its neighbours. */
    public void show(List<T> samples) {
        int stride = Math.max(1, (samples.size() + MAX_POINTS - 1) / MAX_POINTS);
        double highest = 0;
        for (Line<T> line : lines) {
            List<XYChart.Data<Number, Number>> points = new ArrayList<>();
            for (int i = 0; i < samples.size(); i += stride) {
                double peak = samples.subList(i, Math.min(samples.size(), i + stride)).stream()
                        .mapToDouble(line.value())
                        .max()
                        .orElse(0);
                highest = Math.max(highest, peak);
                points.add(new XYChart.Data<>(second.applyAsLong(samples.get(i)), peak));
            }
            line.series().getData().setAll(points);
            // A line that never leaves the axis would only hide the others there.
            line.series()
                    .getNode()
                    .setOpacity(
                            points.stream().anyMatch(point -> point.getYValue().doubleValue() > 0) ? 1 : 0);
        }
        double step = roundStep(highest / 4);
        size.setTickUnit(step);
        size.setUpperBound(step * Math.max(2, Math.ceil(highest / step)));
        time.setTickLabelsVisible(!samples.isEmpty());
        if (!samples.isEmpty()) {
            span(second.applyAsLong(samples.get(0)), second.applyAsLong(samples.getLast()));
        }
    }

    private void span(long first, long last) {
        long span = Math.max(MIN_SPAN_SECONDS, last - first);
        long tick = TICK_SECONDS.stream()
                .mapToLong(Integer::longValue)
                .filter(seconds -> span / seconds <= 4)
                .findFirst()
                .orElse(span / 4);
        time.setTickUnit((double) tick);
        time.setLowerBound((double) first);
        time.setUpperBound((double) (first + span));
    }

    /** The next 1, 2 or 5 times a power of ten. */
    private static double roundStep(double rough) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(1, rough))));
        return power
                * DoubleStream.of(1, 2, 5)
                        .filter(step -> step * power >= rough)
                        .findFirst()
                        .orElse(10);
    }
}
