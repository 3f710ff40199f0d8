package io.seckill.server.cli;

import io.seckill.server.platform.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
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

    /** The settings of a shop on services of its own, unless the command names a home. */
    static Optional<Settings> ownServices(CommandSpec command) {
        Map<String, String> environment = Main.environment(command);
        return environment.containsKey("SECKILL_MYSQL_URL")
                        && !command.commandLine().getParseResult().hasMatchedOption("--home")
                ? Optional.of(Settings.from(environment))
                : Optional.empty();
    }
}
