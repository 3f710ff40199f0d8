package io.seckill.sim.bench;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        description = {
            "Measure a private node against a bare HTTP server, and on HTTPS against nginx.",
            "It exits 1 if the books are off afterwards; a missed target is only reported."
        },
        footer = "%nA quick look: ./seckill bench crowd --seconds 4 --runs 1 --warm-up 10")
public final class BenchCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    BenchOptions options = new BenchOptions();

    @Parameters(
            paramLabel = "SCENARIO",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
    List<String> names = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        if (options.seconds < 1
                || options.runs < 1
                || options.warmUpSeconds < 1
                || options.ledgerOrders < 1
                || options.shoppers < 1) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--seconds, --runs, --warm-up, --shoppers and --ledger-orders must be at least 1");
        }
        List<Scenario> scenarios = names.isEmpty()
                ? Scenario.all()
                : names.stream().map(this::find).toList();
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                "Java %s, %d cores; one thread of load, %d connections; the median of %d x %d s after a warm-up of %d s%n",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                Wrk.CONNECTIONS,
                options.runs,
                options.seconds,
                options.warmUpSeconds);
        Certificate certificate = scenarios.stream().anyMatch(Scenario::overTls) ? Certificate.makeAndTrust() : null;
        List<String> table = new ArrayList<>();
        try {
            for (Scenario scenario : scenarios) {
                out.printf("%n%s%n", scenario.name());
                try (Rig rig = Rig.start(scenario.name(), options, scenario.overTls() ? certificate : null, out)) {
                    List<Figure> figures = scenario.measure(rig);
                    rig.auditBooks();
                    figures.forEach(figure -> table.add(figure.line(scenario.name())));
                }
            }
        } finally {
            if (!table.isEmpty()) {
                out.printf("%n%s%n%s%n", Figure.HEADING, String.join("\n", table));
            }
        }
        return ExitCode.OK;
    }

    private Scenario find(String name) {
        return Scenario.all().stream()
                .filter(scenario -> scenario.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "There is no scenario " + name + ". Choose from " + String.join(", ", new Names()) + "."));
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Scenario.all().stream().map(Scenario::name).iterator();
        }
    }
}
