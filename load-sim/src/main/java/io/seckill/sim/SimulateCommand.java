package io.seckill.sim;

import static io.seckill.sim.Checks.range;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.db.Disk;
import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.admin.Address;
import io.seckill.sim.admin.Entrance;
import io.seckill.sim.admin.Stop;
import io.seckill.sim.admin.Target;
import io.seckill.sim.generator.Fleet;
import io.seckill.sim.report.Page;
import io.seckill.sim.run.Experiment;
import io.seckill.sim.run.Goal;
import io.seckill.sim.run.Rehearser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "seckill simulate",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Sends a Gatling crowd at a rehearsal, checks its books, and reports.",
        footer = {
            "",
            "With --url, set SECKILL_API_KEY or SECKILL_ADMIN_PASSWORD to sign in.",
            "Exit status: 0 passed, 1 audit or threshold failed, 2 could not run."
        })
final class SimulateCommand implements Callable<Integer> {
    private static final int MAX_LOCAL_GENERATORS = 16;

    private final Shell shell;
    private final Display display;

    @Option(names = "--url", paramLabel = "URL", description = "The server; by default the one running in the home.")
    @Nullable
    String url;

    @Option(names = "--direct", description = "Send the crowd to that address, not to the shop's public https one.")
    boolean direct;

    @Mixin
    ExperimentOptions question = new ExperimentOptions();

    @Option(names = "--goal", paramLabel = "MS", description = "The p99 that capacity and --sale ask (default: 1000).")
    int goalMillis = 1000;

    @Mixin
    Thresholds thresholds = new Thresholds();

    @Option(names = "--generators", paramLabel = "N", description = "Load generators on this machine.")
    @Nullable
    Integer localGenerators;

    @Option(
            names = "--generator",
            paramLabel = "COMMAND",
            description = "A generator elsewhere, such as 'ssh box seckill/seckill simulate'. Can be repeated.")
    List<String> generatorCommands = new ArrayList<>();

    @Option(names = "--no-warm-up", description = "Measure the server as it is.")
    boolean noWarmUp;

    @Option(names = "--force", description = "Run although a real sale is open or minutes away.")
    boolean force;

    @Option(names = "--linger", paramLabel = "SECONDS", description = "Keep the rehearsal this long afterwards.")
    int lingerSeconds;

    @Option(
            names = "--supervised",
            description =
                    "For programs: JSON progress; a line of input is a new admin token, and its end stops the run.")
    boolean supervised;

    @Mixin
    CommonOptions common = new CommonOptions();

    SimulateCommand(Shell shell, Display display) {
        this.shell = shell;
        this.display = display;
    }

    @Override
    public Integer call() throws IOException {
        check();
        History history = common.history();
        Simulation simulation;
        try (Target target = new Target(Address.of(url, history.home(), shell.environment()), force, this::note)) {
            if (supervised) {
                obeySupervisor(target);
            }
            target.keepClearOfRealSales();
            simulation = simulate(question.experiment(target), target, history);
            Page.write(simulation, history.page(simulation.id()));
            CommonOptions.write(simulation, history.result(simulation.id()));
            common.writeJsonFile(simulation);
            shell.stop().comesWithin(Duration.ofSeconds(lingerSeconds));
        }
        display.accept(
                new Progress.Finished(simulation, history.page(simulation.id()).toString()));
        return simulation.passed() ? Main.PASSED : Main.FAILED;
    }

    private void check() {
        question.check();
        thresholds.check();
        common.checkJsonFile();
        range("--goal", goalMillis, 1, 30_000);
        range("--linger", lingerSeconds, 0, 3600);
        range("--generators", localGenerators, generatorCommands.isEmpty() ? 1 : 0, MAX_LOCAL_GENERATORS);
    }

    private Simulation simulate(Experiment experiment, Target target, History history) throws IOException {
        Instant startedAt = Instant.now();
        Path folder = Folders.create(history, startedAt);
        Fleet.Plan generators = new Fleet.Plan(
                requireNonNullElse(localGenerators, generatorCommands.isEmpty() ? 1 : 0), generatorCommands);
        try (Fleet fleet = new Fleet(shell.stop())) {
            Entrance entrance = direct ? Entrance.direct(target) : Entrance.find(target, shell.stop());
            entrance.remark().ifPresent(this::note);
            note("Starting Gatling against " + entrance.shop());
            fleet.start(
                    generators,
                    List.of(target.server(), entrance.shop()),
                    folder,
                    history.root().resolve("lib"),
                    this::note);
            boolean warmsUp = !noWarmUp && !question.demo;
            Rehearser rehearser =
                    new Rehearser(target, entrance, fleet, new Goal(goalMillis), warmsUp, shell.stop(), display);
            Experiment.Findings findings = experiment.conduct(rehearser);
            List<String> failures = new ArrayList<>(rehearser.warmUpProblems());
            failures.addAll(thresholds.failures(findings));
            return new Simulation(
                    folder.getFileName().toString(),
                    startedAt,
                    target.server().toString(),
                    entrance.shop().toString(),
                    question.scenario(),
                    fleet.machines(),
                    findings.runs(),
                    findings.forecast(),
                    findings.capacity(),
                    failures,
                    rehearser.notes());
        } catch (Stop.Requested stopped) {
            Disk.delete(folder);
            throw stopped;
        }
    }

    private void obeySupervisor(Target target) {
        target.expectTokens();
        Thread.ofPlatform().name("supervisor").daemon().start(() -> {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(shell.in(), UTF_8))) {
                lines.lines().filter(line -> !line.isBlank()).forEach(line -> target.useToken(line.strip()));
            } catch (IOException _) {
                // A broken pipe says what a closed one does.
            } finally {
                shell.stop().request();
            }
        });
    }

    private void note(String text) {
        display.accept(new Progress.Note(text));
    }
}
