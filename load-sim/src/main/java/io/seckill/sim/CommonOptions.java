package io.seckill.sim;

import static picocli.CommandLine.ScopeType.INHERIT;

import io.seckill.model.Json;
import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.admin.SimulationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where results are kept, and how they are told. */
final class CommonOptions {
    @Option(
            names = "--home",
            scope = INHERIT,
            paramLabel = "DIR",
            description = "The folder of `up`, where results are kept too.")
    Path home = Path.of(System.getProperty("seckill.home", ".seckill"));

    @Option(
            names = "--json",
            scope = INHERIT,
            paramLabel = "FILE",
            description = "Write the result to this file as well.")
    @Nullable
    Path json;

    @Option(
            names = "--progress",
            scope = INHERIT,
            paramLabel = "FORMAT",
            description = "text, or json for a line per event.")
    Display.Format progress = Display.Format.TEXT;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = INHERIT,
            description = "Show this help.")
    boolean help;

    History history() {
        return new History(home.toAbsolutePath().normalize());
    }

    /** So that a mistyped path does not come to light only after minutes of load. */
    void checkJsonFile() {
        if (json == null) {
            return;
        }
        Path folder = json.toAbsolutePath().getParent();
        boolean writable = Files.exists(json)
                ? Files.isWritable(json) && !Files.isDirectory(json)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new SimulationException("--json: cannot write " + json);
        }
    }

    void writeJsonFile(Simulation simulation) throws IOException {
        if (json != null) {
            write(simulation, json);
        }
    }

    static void write(Simulation simulation, Path file) throws IOException {
        Files.writeString(file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(simulation) + "\n");
    }
}
