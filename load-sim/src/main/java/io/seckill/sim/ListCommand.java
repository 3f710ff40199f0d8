package io.seckill.sim;

import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.report.Table;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "Lists the simulations that the home keeps.")
final class ListCommand implements Runnable {
    private final Shell shell;
    private final CommonOptions common;

    ListCommand(Shell shell, CommonOptions common) {
        this.shell = shell;
        this.common = common;
    }

    @Override
    public void run() {
        History history = common.history();
        List<Simulation> kept = history.list();
        shell.out()
                .print(
                        kept.isEmpty()
                                ? "No simulation is kept in " + history.root() + ".\n"
                                : Table.ofHistory(kept).text());
        shell.out().flush();
    }
}
