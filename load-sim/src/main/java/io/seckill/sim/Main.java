package io.seckill.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Json;
import io.seckill.model.client.ApiException;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.admin.SimulationException;
import io.seckill.sim.admin.Stop;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** {@code ./seckill simulate}. */
public final class Main {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int REFUSED = 2;
    static final int STOPPED = 130;

    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(15);

    private Main() {}

    public static void main(String[] arguments) {
        Stop stop = new Stop();
        Stop ended = new Stop();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.request();
            ended.comesWithin(TIME_TO_CLEAN_UP);
        }));
        int status = run(
                new Shell(
                        System.getenv(),
                        System.in,
                        new PrintWriter(System.out, true, UTF_8),
                        new PrintWriter(System.err, true, UTF_8),
                        stop),
                arguments);
        ended.request();
        System.exit(status);
    }

    static int run(Shell shell, String... arguments) {
        // Known before the options are read, so that a program is told of a mistake in them in its own format.
        List<String> words = List.of(arguments);
        Display display = new Display(
                shell,
                words.contains("--supervised")
                        || words.contains("--progress=json")
                        || Collections.indexOfSubList(words, List.of("--progress", "json")) >= 0);
        SimulateCommand simulate = new SimulateCommand(shell, display);
        CommandLine command = new CommandLine(simulate)
                .addSubcommand(new ListCommand(shell, simulate.common))
                .addSubcommand(new DiffCommand(display, simulate.common))
                .addSubcommand(new GenerateCommand())
                .setOut(shell.out())
                .setErr(shell.err())
                .setExpandAtFiles(false)
                .setUsageHelpAutoWidth(true)
                .setParameterExceptionHandler((mistake, given) -> {
                    display.accept(new Progress.Failed(String.valueOf(mistake.getMessage())));
                    return REFUSED;
                })
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    boolean stopped = failure instanceof Stop.Requested;
                    display.accept(stopped ? new Progress.Stopped() : new Progress.Failed(explain(failure, shell)));
                    return stopped ? STOPPED : REFUSED;
                });
        spell(command, Scenario.class);
        spell(command, Arrival.class);
        spell(command, Pipeline.class);
        spell(command, Allocation.class);
        spell(command, CaptchaKind.class);
        spell(command, Display.Format.class);
        return command.execute(arguments);
    }

    private static String explain(Exception failure, Shell shell) {
        return switch (failure) {
            case ApiException _ -> "The server refused: " + failure.getMessage();
            case SimulationException _, UncheckedIOException _ -> String.valueOf(failure.getMessage());
            case IOException _ -> failure.toString();
            default -> {
                failure.printStackTrace(shell.err());
                yield failure.toString();
            }
        };
    }

    /** Constants are typed in lower case with hyphens, or as JSON spells them. */
    private static <E extends Enum<E>> void spell(CommandLine command, Class<E> type) {
        command.registerConverter(type, typed -> {
            try {
                return Json.constant(type, typed.replace('-', '_'));
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException("'" + typed + "' is not one of "
                        + Arrays.stream(type.getEnumConstants())
                                .map(constant -> Json.name(constant).replace('_', '-'))
                                .collect(Collectors.joining(", ")));
            }
        });
    }
}
