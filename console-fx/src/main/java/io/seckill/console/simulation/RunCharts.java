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
import io.seckill.model.simulation.Run;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The bars and the table that set a simulation's runs beside each other. */
final class RunCharts {
    private RunCharts() {}

    static Region bars(List<Run> runs) {
        VBox qps = bars(tr("Requests a second"), runs, Run::qps, Run::speedUp);
        if (runs.stream().allMatch(run -> run.speedUp() == null)) {
            return Layouts.across(qps, bars(tr("Latency at p99, ms"), runs, Run::p99Ms, run -> null));
        }
        return runs.stream().allMatch(run -> run.orders() == 0)
                ? qps
                : Layouts.across(
                        qps, bars(tr("Orders committed a second"), runs, Run::ordersPerSecond, Run::orderSpeedUp));
    }

    private static VBox bars(
            String title, List<Run> runs, ToDoubleFunction<Run> figure, Function<Run, @Nullable Double> speedUp) {
        double most = Math.max(1e-9, runs.stream().mapToDouble(figure).max().orElse(0));
        VBox card = Layouts.card(Layouts.heading(title));
        for (Run run : runs) {
            Double ratio = speedUp.apply(run);
            boolean real = run.pipeline() == Pipeline.BATCHED;
            HBox names = Layouts.row(
                    Ui.label(name(run), real ? "strong" : Styles.TEXT_MUTED),
                    Layouts.spacer(),
                    Ui.rigid(Ui.label(Formats.decimal(figure.applyAsDouble(run)), "strong")));
            if (ratio != null) {
                names.getChildren()
                        .add(Ui.badge(Formats.decimal(ratio) + "×", ratio >= 1.05 ? Tone.SUCCESS : Tone.NEUTRAL));
            }
            Meter bar = Meter.of(
                    runs.size() > 2 ? 12 : 26, real ? Tone.ACCENT : Tone.NEUTRAL, figure.applyAsDouble(run) / most);
            card.getChildren().add(Layouts.column(3, names, bar));
        }
        return card;
    }

    static VBox table(List<Run> runs) {
        Table<Run> table = new Table<Run>("runs", tr("Runs"), Run::label)
                .text(tr("Run"), Table.FLEXIBLE, RunCharts::name)
                .number("p50", 84, run -> Formats.millis(run.p50Ms()))
                .number("p99", 84, run -> Formats.millis(run.p99Ms()))
                .number(tr("CPU / 1,000"), 102, run -> Formats.millis(run.serverCpuMsPer1000()))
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
        VBox card =
                Layouts.card(Layouts.heading(tr("Who got the stock: %s", Names.ofRun(run.label(), run.pipeline()))));
        for (Run.Group group : run.groups()) {
            double share = (double) group.units() / units;
            card.getChildren()
                    .add(Layouts.column(
                            3,
                            Layouts.fact(
                                    Names.of(group.name()),
                                    tr(
                                            "%s of the crowd, %s of the units",
                                            Formats.percent((double) group.shoppers() / crowd),
                                            Formats.percent(share))),
                            Meter.of(12, Tone.SPECIAL, share)));
        }
        return card;
    }

    static String name(Run run) {
        return Names.ofRun(run.label(), run.pipeline()) + (run.generatorBound() ? " *" : "");
    }
}
