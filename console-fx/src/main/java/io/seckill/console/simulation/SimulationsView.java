package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.TimeChart;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.simulation.Second;
import io.seckill.model.simulation.Simulation;
import java.util.List;
import java.util.function.LongFunction;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class SimulationsView implements Screen {
    private static final int RECENT_RUNS = 5;

    private final Simulator simulator;
    private final Table<Simulation> history = new Table<>("history", tr("History"), Simulation::id);
    private final VBox root;

    public SimulationsView(SimulationsViewModel model) {
        simulator = model.simulator();
        BooleanBinding running = simulator.activity().isNotNull();
        HBox header = Layouts.header(
                tr("Simulations"),
                tr("What each optimisation buys, measured with a real crowd"),
                Ui.shownWhen(running, Ui.button("stop", tr("Stop"), Feather.SQUARE, simulator::stop, Styles.DANGER)),
                Ui.shownWhen(
                        running.map(busy -> !busy && model.workspace().mayRun()),
                        Ui.button(
                                "new-simulation",
                                tr("New simulation"),
                                Feather.PLAY,
                                model::plan,
                                Styles.ACCENT,
                                "creates")));
        Node nothing = Placeholder.empty(
                Feather.BAR_CHART_2,
                tr("No simulation yet"),
                tr("Run a comparison to see the same crowd meet a plain database and Seckill's own pipeline."));
        StackPane main = Layouts.grow(new StackPane(
                Ui.shownWhen(running.not().and(history.selected().isNull()), Layouts.card(Layouts.grow(nothing))),
                Ui.shownWhen(
                        running.not().and(history.selected().isNotNull()),
                        Layouts.scrolling(Layouts.rebuilt(
                                12, history.selected(), chosen -> new ResultPanel(model, chosen).parts()))),
                Ui.shownWhen(running, progress())));
        main.setMinSize(0, 0);
        VBox past = Layouts.width(250, history());
        root = Layouts.page(
                header,
                Ui.id("simulation-failure", Ui.notice(Tone.DANGER, simulator.failure())),
                Layouts.grow(new HBox(12, main, past)));
    }

    private VBox history() {
        history.twoLines(
                        tr("History"),
                        Table.FLEXIBLE,
                        SimulationsViewModel::title,
                        run -> Formats.dateTime(run.startedAt()))
                .node(
                        "",
                        38,
                        run -> (run.passed() ? Tone.SUCCESS : Tone.DANGER)
                                .on(new FontIcon(run.passed() ? Feather.CHECK_CIRCLE : Feather.X_CIRCLE)));
        simulator.kept().onValue(simulations -> {
            history.show(simulations);
            history.view().getSelectionModel().selectFirst();
        });
        return history.card(Placeholder.of(simulator.kept(), simulator::reload, Ui.note(tr("Results are kept here."))));
    }

    private VBox progress() {
        ObservableValue<Second> latest = simulator
                .activity()
                .map(now -> now.seconds().isEmpty() ? null : now.seconds().getLast());
        LongFunction<String> elapsed = second -> tr("%s s", second);
        TimeChart<Second> rate = new TimeChart<>(tr("Requests a second"), Second::second, elapsed)
                .line(tr("Answered"), Tone.ACCENT, Second::answers)
                .line(tr("Won"), Tone.SUCCESS, Second::won)
                .line(tr("Shed"), Tone.WARNING, Second::shed)
                .line(tr("Errors"), Tone.DANGER, Second::errors);
        TimeChart<Second> latency = new TimeChart<>(tr("Latency, ms"), Second::second, elapsed)
                .line("p99", Tone.SPECIAL, Second::p99Ms)
                .line("p50", Tone.ACCENT, Second::p50Ms);
        simulator
                .activity()
                .subscribe(now ->
                        List.of(rate, latency).forEach(chart -> chart.show(now == null ? List.of() : now.seconds())));
        HBox state = Layouts.row(
                Ui.id("simulation-note", Ui.label(simulator.activity().map(Simulator.Activity::note), "panel-title")),
                Layouts.spacer(),
                Layouts.width(
                        130,
                        Layouts.figure(
                                "simulation-qps",
                                tr("Requests a second"),
                                latest.map(second -> Formats.count(second.answers())))),
                Layouts.width(
                        130,
                        Layouts.figure("simulation-p99", "p99", latest.map(second -> Formats.millis(second.p99Ms())))));
        return Layouts.column(
                12,
                Layouts.card(state),
                Layouts.grow(rate.card()),
                Layouts.grow(latency.card()),
                Layouts.rebuilt(
                        0,
                        simulator.activity().map(Simulator.Activity::measured),
                        runs -> runs.isEmpty()
                                ? List.of()
                                : List.of(RunCharts.bars(
                                        runs.subList(Math.max(0, runs.size() - RECENT_RUNS), runs.size())))));
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public void refresh() {
        simulator.reload();
    }
}
