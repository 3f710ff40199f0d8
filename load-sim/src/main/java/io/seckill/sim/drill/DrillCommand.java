package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "drill",
        description = "Crash, freeze and cut private nodes and services in mid-sale, and check that nothing is lost.",
        modelTransformer = DrillCommand.FaultsInFooter.class)
public final class DrillCommand implements Callable<Integer> {
    private static final String ROW = "%-20s %5s %7s %9s %9s %9s %5s %7s %14s %11s %14s%n";

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(paramLabel = "FAULT", description = "Any of those below. By default all but sabotage, which must fail.")
    List<String> names = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. By default a new one, which is printed.")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(names = "--seeds", paramLabel = "N", description = "How many seeds to run, counting up. By default 1.")
    int seeds = 1;

    static final class FaultsInFooter implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.usageMessage()
                    .footerHeading("%nFaults:%n")
                    .footer(Arrays.stream(Fault.values())
                            .map(fault -> "  %-19s %s".formatted(fault.label(), fault.description()))
                            .toArray(String[]::new))
                    .width(100);
            return command;
        }
    }

    @Override
    public Integer call() throws Exception {
        if (seeds < 1 || seeds > 1000) {
            throw mistake("--seeds must be from 1 to 1000");
        }
        Collection<Fault> faults = names.isEmpty()
                ? EnumSet.complementOf(EnumSet.of(Fault.SABOTAGE))
                : names.stream().map(this::fault).toList();
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        Path folder = Files.createTempDirectory("seckill-drill");
        out.printf("Seed %d. The logs are in %s, which is kept if anything fails.%n", seed, folder);
        List<Finding> findings = new Drill(folder, out::println)
                .run(faults, LongStream.range(seed, seed + seeds).boxed().toList());
        print(out, findings);
        boolean passed = findings.stream().allMatch(finding -> finding.sound() && finding.prompt());
        out.println(
                passed
                        ? "Passed."
                        : "FAILED: something was lost, or selling took over " + Finding.RECOVERY_GOAL.toSeconds()
                                + " s to resume.");
        if (passed) {
            Injections.empty(folder);
            Files.delete(folder);
        }
        return passed ? 0 : 1;
    }

    private Fault fault(String name) {
        return Arrays.stream(Fault.values())
                .filter(fault -> fault.label().equals(name))
                .findFirst()
                .orElseThrow(() -> mistake("There is no fault named " + name));
    }

    private ParameterException mistake(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message);
    }

    private static void print(PrintWriter out, List<Finding> findings) {
        out.printf(
                "%n" + ROW,
                "fault",
                "runs",
                "orders",
                "payments",
                "rejected",
                "oversold",
                "lost",
                "double",
                "payments lost",
                "unresolved",
                "worst return");
        findings.stream()
                .collect(Collectors.groupingBy(Finding::fault, TreeMap::new, Collectors.toList()))
                .forEach((fault, runs) -> {
                    Function<ToIntFunction<Finding>, Integer> sum =
                            count -> runs.stream().mapToInt(count).sum();
                    out.printf(
                            ROW,
                            fault.label(),
                            runs.size(),
                            sum.apply(Finding::orders),
                            sum.apply(Finding::payments),
                            sum.apply(Finding::rejected),
                            sum.apply(Finding::oversold),
                            sum.apply(Finding::unitsLost),
                            sum.apply(Finding::doubleOrders),
                            sum.apply(Finding::paymentsLost),
                            sum.apply(Finding::unresolved),
                            runs.stream()
                                            .mapToLong(run -> run.recovery().toMillis())
                                            .max()
                                            .orElse(0) + " ms");
                });
    }
}
