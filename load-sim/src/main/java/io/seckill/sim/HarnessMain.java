package io.seckill.sim;

import io.seckill.db.local.LocalServicesException;
import io.seckill.model.client.ApiException;
import io.seckill.sim.bench.BenchCommand;
import io.seckill.sim.drill.DrillCommand;
import io.seckill.sim.harness.HarnessFailure;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** {@code ./seckill bench} and {@code ./seckill drill}, which start nodes and services of their own. */
@Command(
        name = "seckill",
        subcommands = {BenchCommand.class, DrillCommand.class})
public final class HarnessMain {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private HarnessMain() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new HarnessMain())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, _) -> {
                    PrintWriter err = mistake.getCommandLine().getErr();
                    err.println("seckill: " + mistake.getMessage());
                    if (!UnmatchedArgumentException.printSuggestions(mistake, err)) {
                        mistake.getCommandLine().usage(err);
                    }
                    return ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, _) -> switch (failure) {
                    case HarnessFailure _, LocalServicesException _, ApiException _, UncheckedIOException _ -> {
                        command.getErr().println("seckill: " + failure.getMessage());
                        yield ExitCode.SOFTWARE;
                    }
                    // A bug, which keeps its stack trace.
                    default -> throw failure;
                });
    }
}
