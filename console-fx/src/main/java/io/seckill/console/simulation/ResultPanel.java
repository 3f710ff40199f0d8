package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.simulation.Capacity;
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
        parts.add(RunCharts.table(runs));
        if (runs.stream().anyMatch(Run::generatorBound)) {
            parts.add(
                    footnote(
                            tr(
                                    "* Gatling ran out of CPU first, so the server can do more. CPU per 1,000 requests shows the real difference.")));
        }
        simulation.notes().forEach(note -> parts.add(footnote(note)));
        return parts;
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
                        "open-gatling",
                        "Gatling: " + RunCharts.name(run),
                        () -> model.openGatlingReport(simulation, run)))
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

    private static Node footnote(String text) {
        return Ui.wrapped(Ui.label(text, "caption"));
    }
}
