package io.seckill.server.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --home} option. The launcher supplies its default. */
final class HomeOption {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The folder for the local data (default: ${DEFAULT-VALUE}).")
    Path folder = Path.of(System.getProperty("seckill.home", ".seckill"));

    Path path() {
        return folder.toAbsolutePath().normalize();
    }
}
