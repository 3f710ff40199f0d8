package io.seckill.console;

import java.nio.file.Path;
import java.util.logging.Logger;
import javafx.application.Application;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Does not extend Application, which JavaFX refuses to start from the class path. */
@Command(name = "seckill console", description = "Opens the desktop console.")
public final class Main implements Runnable {
    /** Held here, since a logger that nothing holds is collected with its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The home whose running server to sign in to, and where simulations are kept.")
    private Path home = Path.of(System.getProperty("seckill.home", System.getProperty("user.home") + "/.seckill"));

    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("seckill: the console cannot open a window: " + failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public void run() {
        // JavaFX warns at each start that it is on the class path, which the user can do nothing about.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        Application.launch(ConsoleApplication.class, home.toAbsolutePath().toString());
    }
}
