package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.simulation.Capacity;
import io.seckill.model.simulation.Comparison;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** One finished simulation: its answer first, then the runs behind it. */
record ResultPanel(SimulationsViewModel model, Simulation simulation) {
    List<Node> parts() {
        List<Run> runs = simulation.runs();
        List<Node> parts = new ArrayList<>(List.of(heading()));
        if (simulation.forecast() != null) {
            parts.add(forecast(simulation.forecast()));
        }
        if (simulation.capacity() != null) {
            parts.add(capacity(simulation.capacity()));
        }
        parts.add(Ui.notice(Tone.DANGER, new SimpleStringProperty(String.join("\n", simulation.failures()))));
        parts.add(Ui.notice(Tone.ACCENT, new SimpleStringProperty(SimulationsViewModel.findings(simulation))));
        Region[] groups = runs.stream()
                .filter(run -> !run.groups().isEmpty())
                .map(RunCharts::groups)
                .toArray(Region[]::new);
        parts.add(Ui.shownIf(groups.length > 0, Layouts.across(groups)));
        parts.add(RunCharts.bars(runs));
        Comparison comparison = new Comparison(runs);
        parts.add(
                comparison.steps().isEmpty()
                        ? Ui.shownIf(runs.size() > 1, RunCharts.latency(runs))
                        : RunCharts.gains(comparison));
        parts.add(RunCharts.table(runs));
        parts.add(Ui.id("simulation-notes", Ui.wrapped(Ui.label(String.join("\n", notes(comparison)), "caption"))));
        return parts;
    }

    private List<String> notes(Comparison comparison) {
        List<String> notes = new ArrayList<>();
        if (simulation.runs().stream().anyMatch(Run::generatorBound)) {
            notes.add(tr("* Gatling ran out of CPU first, so the server can do more."));
        }
        Run.Cpu cpu = simulation.runs().getLast().cpu();
        if (cpu != null) {
            notes.add(tr(
                    "~ Not measured: the rate at which the CPU that was used would fill %s cores. A lock or a disk can set a lower limit.",
                    cpu.cores()));
        }
        notes.add(
                comparison.unseen().isEmpty()
                        ? tr("CPU is that of the server, MySQL, Redis and RabbitMQ together.")
                        : tr(
                                "Could not be seen, so left out of CPU and the ceiling: %s.",
                                Messages.labels(comparison.unseen())));
        if (comparison.repeats() > 1) {
            notes.add(tr(
                    "Medians of %s runs, beside the lowest and the highest. Where those overlap there is no difference.",
                    comparison.repeats()));
        } else if (!comparison.steps().isEmpty()) {
            notes.add(tr("A single run has no spread, so a small difference may be chance."));
        }
        if (simulation.shop() != null) {
            notes.add(
                    simulation.overHttps()
                            ? tr("HTTPS, with a new connection and a full handshake for each shopper.")
                            : tr("Plain HTTP: no figure includes a TLS handshake."));
        }
        notes.addAll(simulation.notes());
        return notes;
    }

    private Node heading() {
        MenuButton reports = Ui.menu(
                "reports",
                tr("Reports"),
                Feather.EXTERNAL_LINK,
                Ui.item("open-report", tr("Summary"), () -> model.openReport(simulation)));
        simulation.runs().stream()
                .filter(run -> run.gatlingReport() != null)
                .map(run -> Ui.item(
                        "open-gatling", "Gatling: " + Names.of(run), () -> model.openGatlingReport(simulation, run)))
                .forEach(reports.getItems()::add);
        return Layouts.card(Layouts.row(
                Layouts.column(
                        2,
                        Ui.label(SimulationsViewModel.title(simulation), "hero-title"),
                        Ui.label(SimulationsViewModel.crowd(simulation), Styles.TEXT_MUTED)),
                Layouts.spacer(),
                Ui.id(
                        "verdict",
                        Ui.badge(
                                SimulationsViewModel.verdict(simulation),
                                SimulationsViewModel.booksAreRight(simulation) ? Tone.SUCCESS : Tone.DANGER)),
                reports));
    }

    private static Node forecast(Forecast forecast) {
        Tone tone = switch (forecast.verdict()) {
            case HOLDS -> Tone.SUCCESS;
            case INCONCLUSIVE -> Tone.WARNING;
            case FAILS -> Tone.DANGER;
        };
        return Layouts.across(
                tone.on(Layouts.figureCard("forecast", tr("The sale"), Messages.label(forecast.verdict()))),
                Layouts.figureCard("headroom", tr("Headroom"), Formats.exact(forecast.headroom()) + "×"),
                Layouts.figureCard(
                        "checkouts", tr("Checkouts a second"), Formats.count(forecast.peakCheckoutsPerSecond())),
                Layouts.width(
                        260,
                        Layouts.figureCard(
                                "scarcest", tr("Closest to its limit"), Names.of(forecast.firstToRunOut()))));
    }

    private static Node capacity(Capacity capacity) {
        return Layouts.across(
                Layouts.figureCard(
                        "capacity",
                        tr("Most shoppers a second within the goal"),
                        Formats.count(capacity.shoppersPerSecond())),
                Layouts.figureCard("goal", tr("The goal for p99"), Formats.millis(capacity.goalP99Ms())));
    }
}
