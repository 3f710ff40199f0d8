package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Meter;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Comparison;
import io.seckill.model.simulation.Figure;
import io.seckill.model.simulation.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The bars and the table that set a simulation's runs beside each other. */
final class RunCharts {
    /** That of a badge, so that rows with none line up with the others. */
    private static final int ROW_HEIGHT = 24;

    private RunCharts() {}

    static Region bars(List<Run> runs) {
        Comparison comparison = new Comparison(runs);
        VBox qps = bars(tr("Requests a second, measured"), comparison, Figure.QPS);
        return runs.stream().allMatch(run -> run.cpu() == null)
                ? qps
                : Layouts.across(qps, bars(tr("Ceiling, estimated from CPU"), comparison, Figure.CEILING));
    }

    /** For a comparison: its orders, and what each step adds to the one that it builds on. */
    static Region gains(Comparison comparison) {
        List<Region> cards = new ArrayList<>();
        if (comparison.runs().stream().anyMatch(run -> run.orders() > 0)) {
            cards.add(bars(tr("Orders committed a second"), comparison, Figure.ORDERS));
        }
        if (comparison.steps().size() > 1) {
            VBox card = Layouts.card(Layouts.heading(tr("What each step adds")));
            comparison.steps().forEach(run -> card.getChildren().add(step(run, comparison.stepBefore(run))));
            cards.add(card);
        }
        return Ui.shownIf(!cards.isEmpty(), Layouts.across(cards.toArray(Region[]::new)));
    }

    private static VBox step(Run run, Run before) {
        HBox gains = Layouts.row();
        for (Figure figure : List.of(Figure.QPS, Figure.CEILING)) {
            Comparison.gain(figure, run, before)
                    .ifPresent(gain -> gains.getChildren()
                            .addAll(
                                    Ui.label(figure == Figure.QPS ? tr("Measured") : tr("Ceiling"), "caption"),
                                    badge(gain)));
        }
        return Layouts.column(3, Ui.label(Names.of(before) + " → " + Names.of(run)), gains);
    }

    static VBox latency(List<Run> runs) {
        return bars(
                tr("Latency at p99, ms"),
                runs,
                Run::p99Ms,
                Tone.ACCENT,
                run -> List.of(Layouts.spacer(), value("", run.p99Ms())));
    }

    private static VBox bars(String title, Comparison comparison, Figure figure) {
        boolean estimate = figure == Figure.CEILING;
        return bars(title, comparison.runs(), figure::of, estimate ? Tone.SPECIAL : Tone.ACCENT, run -> {
            String mark = estimate ? "~" : figure == Figure.QPS && run.generatorBound() ? "*" : "";
            List<Node> words = new ArrayList<>(List.of(
                    Ui.label(figure.spreadIn(run).map(RunCharts::range).orElse(""), "caption"),
                    Layouts.spacer(),
                    value(mark, figure.of(run))));
            comparison.speedUp(figure, run).ifPresent(gain -> words.add(badge(gain)));
            return words;
        });
    }

    /** {@code tone} is for the pipeline that real sales use. */
    private static VBox bars(
            String title, List<Run> runs, ToDoubleFunction<Run> length, Tone tone, Function<Run, List<Node>> words) {
        double most = Math.max(1e-9, runs.stream().mapToDouble(length).max().orElse(0));
        VBox card = Layouts.card(Layouts.heading(title));
        for (Run run : runs) {
            boolean real = run.pipeline() == Pipeline.BATCHED;
            HBox line = Layouts.row(Ui.rigid(Ui.label(Names.of(run), real ? "strong" : Styles.TEXT_MUTED)));
            line.getChildren().addAll(words.apply(run));
            line.setMinHeight(ROW_HEIGHT);
            Meter bar =
                    Meter.of(runs.size() > 2 ? 12 : 26, real ? tone : Tone.NEUTRAL, length.applyAsDouble(run) / most);
            card.getChildren().add(Layouts.column(3, line, bar));
        }
        return card;
    }

    private static Label value(String mark, double figure) {
        return Ui.rigid(Ui.label(mark + Formats.decimal(figure), "strong"));
    }

    private static String range(Run.Range range) {
        return Formats.decimal(range.lowest()) + "–" + Formats.decimal(range.highest());
    }

    private static Label badge(Comparison.Gain gain) {
        double scale = gain.times() < 2 ? 100 : 10;
        return gain.noDifference()
                ? Ui.badge(tr("No difference"), Tone.NEUTRAL)
                : Ui.badge(
                        Formats.exact(Math.round(gain.times() * scale) / scale) + "×",
                        gain.times() > 1 ? Tone.SUCCESS : Tone.WARNING);
    }

    static VBox table(List<Run> runs) {
        Table<Run> table = new Table<Run>("runs", tr("Runs"), Run::label)
                .text(tr("Run"), Table.FLEXIBLE, Names::of)
                .number("p50", 84, run -> Formats.millis(run.p50Ms()))
                .number("p99", 84, run -> Formats.millis(run.p99Ms()))
                .number(tr("CPU / 1,000"), 102, run -> Formats.millis(run.cpuMsPer1000()))
                .number(tr("SQL / 1,000"), 102, run -> Formats.decimal(run.statementsPer1000()))
                .number(tr("Shed"), 70, run -> Formats.count(run.shed()))
                .number(tr("Errors"), 70, run -> Formats.count(run.errors()))
                .badge(
                        tr("Books"),
                        106,
                        run -> run.booksAreRight() ? tr("Balanced") : tr("Off"),
                        run -> run.booksAreRight() ? Tone.SUCCESS : Tone.DANGER);
        table.view().setFixedCellSize(32);
        table.view().setPrefHeight(42 + 32 * runs.size());
        table.show(runs);
        VBox card = table.card(new Region());
        VBox.setVgrow(card, Priority.NEVER);
        return card;
    }

    /** Who got the stock, beside each group's share of the crowd. */
    static VBox groups(Run run) {
        long units =
                Math.max(1, run.groups().stream().mapToLong(Run.Group::units).sum());
        long crowd =
                Math.max(1, run.groups().stream().mapToLong(Run.Group::shoppers).sum());
        VBox card = Layouts.card(Ui.label(tr("Who got the stock"), "caption"), Layouts.heading(Names.of(run)));
        for (Run.Group group : run.groups()) {
            double share = (double) group.units() / units;
            String shares = tr(
                    "%s of the crowd, %s of the units",
                    Formats.percent((double) group.shoppers() / crowd), Formats.percent(share));
            VBox rows = Layouts.column(
                    3,
                    Ui.label(Names.of(group.name()), "strong"),
                    Ui.wrapped(Ui.label(shares)),
                    Meter.of(12, group.beyondChance() ? Tone.WARNING : Tone.SPECIAL, share));
            Run.Range chance = group.byChance();
            if (chance != null && chance.highest() > 0) {
                String allowed = tr(
                        "Chance allows %s to %s",
                        Formats.percent(chance.lowest() / units), Formats.percent(chance.highest() / units));
                rows.getChildren().add(Ui.label(allowed, "caption"));
            }
            card.getChildren().add(rows);
        }
        return card;
    }
}
