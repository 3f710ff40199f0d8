package io.seckill.sim;

import com.fasterxml.jackson.core.JacksonException;
import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.admin.SimulationException;
import io.seckill.sim.report.Difference;
import io.seckill.sim.report.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compares two simulations, each a kept one's id or a --json file.")
final class DiffCommand implements Callable<Integer> {
    private final Display display;
    private final CommonOptions common;

    @Parameters(index = "0", paramLabel = "BEFORE")
    String before = "";

    @Parameters(index = "1", paramLabel = "AFTER")
    String after = "";

    DiffCommand(Display display, CommonOptions common) {
        this.display = display;
        this.common = common;
    }

    @Override
    public Integer call() throws IOException {
        common.checkJsonFile();
        History history = common.history();
        Simulation difference = Difference.of(read(history, before), read(history, after));
        Path page = history.root().resolve("diffs").resolve(difference.id().replaceAll("[^\\w-]", "-") + ".html");
        Page.write(difference, page);
        common.writeJsonFile(difference);
        display.accept(new Progress.Finished(difference, page.toString()));
        return Main.PASSED;
    }

    private static Simulation read(History history, String name) throws IOException {
        Path file = Files.isRegularFile(Path.of(name)) ? Path.of(name) : history.result(name);
        if (!Files.isRegularFile(file)) {
            throw new SimulationException(
                    name + " is neither a file nor a kept simulation. `./seckill simulate list` shows those.");
        }
        try {
            return History.read(file);
        } catch (JacksonException e) {
            throw new SimulationException(file + " is not the result of a simulation.");
        }
    }
}
