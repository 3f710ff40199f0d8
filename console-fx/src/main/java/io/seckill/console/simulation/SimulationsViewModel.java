package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.simulation.Capacity;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class SimulationsViewModel {
    private final Workspace workspace;
    private final Simulator simulator;

    public SimulationsViewModel(Workspace workspace, Simulator simulator) {
        this.workspace = workspace;
        this.simulator = simulator;
    }

    void plan() {
        workspace.show(new SimulationForm(workspace, options -> simulator.start(options, this::ended)).form());
    }

    private void ended(Progress last) {
        if (last instanceof Progress.Finished finished && finished.simulation().passed()) {
            workspace.dialogs().inform(tr("The simulation has finished"));
        } else if (last instanceof Progress.Stopped) {
            workspace.dialogs().inform(tr("The simulation was stopped"));
        }
    }

    void openReport(Simulation simulation) {
        workspace.desktop().browse(simulator.history().page(simulation.id()).toUri());
    }

    void openGatlingReport(Simulation simulation, Run run) {
        workspace
                .desktop()
                .browse(simulator
                        .history()
                        .folder(simulation.id())
                        .resolve(requireNonNull(run.gatlingReport()))
                        .toUri());
    }

    static boolean booksAreRight(Simulation simulation) {
        return simulation.runs().stream().allMatch(Run::booksAreRight);
    }

    static String verdict(Simulation simulation) {
        long oversold = simulation.runs().stream().mapToLong(Run::oversold).sum();
        long lost = simulation.runs().stream().mapToLong(Run::lost).sum();
        return booksAreRight(simulation)
                ? tr("Audit passed: nothing oversold, nothing lost")
                : tr("Audit failed: %s oversold, %s lost", Formats.count(oversold), Formats.count(lost));
    }

    /** The simulator's own findings, which it words in English. */
    static String findings(Simulation simulation) {
        return Stream.concat(
                        Stream.ofNullable(simulation.forecast()).map(Forecast::explanation),
                        Stream.ofNullable(simulation.capacity()).map(Capacity::explanation))
                .collect(Collectors.joining(" "));
    }

    static String crowd(Simulation simulation) {
        return simulation.runs().stream()
                .findFirst()
                .map(run -> simulation.capacity() != null
                        ? tr(
                                "A rising rate of shoppers, %s units",
                                Formats.count(run.load().stock()))
                        : tr(
                                "%s shoppers, %s units",
                                Formats.count(run.load().shoppers()),
                                Formats.count(run.load().stock())))
                .orElse("");
    }

    static String title(Simulation simulation) {
        if (simulation.forecast() != null) {
            return tr("Rehearsal of a sale");
        }
        String scenario = Messages.label(simulation.scenario());
        return simulation.runs().stream().anyMatch(run -> run.speedUp() != null)
                ? tr("%s, compared", scenario)
                : scenario;
    }

    Workspace workspace() {
        return workspace;
    }

    Simulator simulator() {
        return simulator;
    }
}
