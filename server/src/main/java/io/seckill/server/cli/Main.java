package io.seckill.server.cli;

import io.seckill.db.backup.BackupException;
import io.seckill.db.local.LocalServicesException;
import io.seckill.model.client.ApiException;
import io.seckill.server.acme.NoCertificate;
import io.seckill.server.node.Node;
import io.seckill.server.node.StartException;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SettingsException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Exit codes: 0 for success, 1 for a failure, 2 for a command line that makes no sense. */
@Command(
        name = "seckill",
        description = "Sells a small stock to a large crowd at one moment.",
        footer = "%nTo look around, start with: ./seckill up --demo",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            UpCommand.class,
            InstallServiceCommand.class,
            ServicesCommand.class,
            ServeCommand.class,
            LauncherCommand.Console.class,
            LauncherCommand.Simulate.class,
            BackupCommand.class,
            RestoreCommand.class,
            AuditCommand.class,
            VerifyDrawCommand.class,
            ResetPasswordCommand.class,
            ReferenceCommand.class,
            LauncherCommand.Bench.class,
            LauncherCommand.Drill.class,
            LauncherCommand.Test.class
        })
public final class Main {
    /** Failures whose message is the whole story. Anything else is a bug and keeps its stack trace. */
    private static final List<Class<? extends Exception>> EXPLAINED = List.of(
            CommandFailure.class,
            LocalServicesException.class,
            BackupException.class,
            SettingsException.class,
            StartException.class,
            NoCertificate.class,
            ApiException.class,
            Refusal.class,
            Outage.class,
            UncheckedIOException.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-y", "--yes"},
            description = "Let the launcher use sudo without asking, to install what is missing.")
    boolean yes;

    private final Map<String, String> environment;

    private Main(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] args) {
        // The local services run virtual threads before there is a node.
        Node.widenScheduler();
        // Picocli lets an Error through, and a half-started node's threads would keep the process alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {
            thread.getThreadGroup().uncaughtException(thread, error);
            System.exit(CommandLine.ExitCode.SOFTWARE);
        });
        System.exit(commandLine(System.getenv()).execute(args));
    }

    static CommandLine commandLine(Map<String, String> environment) {
        return new CommandLine(new Main(environment))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, args) -> explainUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (EXPLAINED.stream().noneMatch(kind -> kind.isInstance(failure))) {
                        throw failure;
                    }
                    command.getErr().println("seckill: " + failure.getMessage());
                    return CommandLine.ExitCode.SOFTWARE;
                });
    }

    private static int explainUsage(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("seckill: " + mistake.getMessage());
        if (!UnmatchedArgumentException.printSuggestions(mistake, err)) {
            command.usage(err);
        }
        return CommandLine.ExitCode.USAGE;
    }

    /** The environment variables of the run that {@code command} is part of. */
    static Map<String, String> environment(CommandSpec command) {
        return ((Main) command.root().userObject()).environment;
    }

    /** Those of the {@link #environment} that are Seckill's settings. One that is blank counts as unset. */
    static Map<String, String> settings(CommandSpec command) {
        Map<String, String> variables = new TreeMap<>(environment(command));
        variables.replaceAll((_, value) -> value.strip());
        variables
                .entrySet()
                .removeIf(entry -> !entry.getKey().startsWith("SECKILL_")
                        || entry.getValue().isEmpty());
        return variables;
    }

    /** Blocks until a signal ends the JVM, whose exit hooks then stop whatever the command started. */
    static int runUntilStopped() throws InterruptedException {
        Thread.currentThread().join();
        return CommandLine.ExitCode.OK;
    }
}
