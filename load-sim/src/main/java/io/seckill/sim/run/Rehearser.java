package io.seckill.sim.run;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.RehearsalTally;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Scenario;
import io.seckill.model.simulation.Second;
import io.seckill.sim.admin.Books;
import io.seckill.sim.admin.Entrance;
import io.seckill.sim.admin.FairStart;
import io.seckill.sim.admin.Stop;
import io.seckill.sim.admin.Target;
import io.seckill.sim.crowd.Assignment;
import io.seckill.sim.crowd.Step;
import io.seckill.sim.generator.Fleet;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs trials, one at a time: opens the rehearsal, sends the crowd, waits for the ledger, and audits it. */
public final class Rehearser {
    private final Target target;
    private final URI shop;
    private final Fleet fleet;
    private final Goal goal;
    private final boolean warmsUp;
    private final Stop stop;
    private final Consumer<Progress> progress;
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<String> warmUpProblems = new ArrayList<>();
    private int trials;

    /** {@code startedAt}: when the generators were told to go, on the server's clock. */
    private record Performance(
            String name,
            Rehearsal rehearsal,
            Instant startedAt,
            Recording recording,
            ServerWatch server,
            Books books) {}

    public Rehearser(
            Target target,
            Entrance entrance,
            Fleet fleet,
            Goal goal,
            boolean warmsUp,
            Stop stop,
            Consumer<Progress> progress) {
        this.target = target;
        this.fleet = fleet;
        this.goal = goal;
        this.warmsUp = warmsUp;
        this.stop = stop;
        this.progress = progress;
        shop = entrance.shop();
        entrance.remark().ifPresent(notes::add);
    }

    Goal goal() {
        return goal;
    }

    /** What a reader should know of the runs so far. */
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        if (!fleet.drawsReports()) {
            all.add("There is no report of Gatling's own: that takes a generator on this machine, and a module that"
                    + " Maven fetches.");
        }
        return all;
    }

    /** A warm-up's figures are thrown away, but not what its audit found. */
    public List<String> warmUpProblems() {
        return warmUpProblems;
    }

    /** Whether the generators have the sockets for this crowd. */
    boolean canSend(Load load) {
        return Sockets.needed(load) <= fleet.maxConnections();
    }

    void requireSocketsFor(Load load) {
        Sockets.require(load, fleet.maxConnections());
    }

    void warmUp(Trial trial) {
        if (warmsUp) {
            perform(trial, true, new Repeats(1))
                    .books
                    .problems()
                    .forEach(problem -> warmUpProblems.add("Warm-up of " + trial.label() + ": " + problem));
        }
    }

    Run measure(Trial trial) {
        Repeats once = new Repeats(1);
        measure(trial, once);
        return once.typical();
    }

    void measure(Trial trial, Repeats repeats) {
        Performance done = perform(trial, false, repeats);
        done.recording
                .faults()
                .forEach((cause, times) ->
                        notes.add("Errors in " + trial.label() + ", " + cause + " (" + count(times) + ")."));
        repeats.add(figures(trial, done), () -> fleet.drawReport(done.name));
    }

    void announce(Run run) {
        progress.accept(new Progress.Measured(run));
    }

    private Performance perform(Trial trial, boolean warmUp, Repeats repeats) {
        stop.heed();
        Load load = trial.load();
        Rehearsal rehearsal = target.open(trial.terms());
        String name = ++trials + "-" + (warmUp ? "warm-up" : trial.label().replaceAll("[^a-z0-9]+", "-"));
        boolean keepsConnections = load.scenario() != Scenario.FLASH_CROWD || load.shoppers() <= fleet.maxConnections();
        if (!keepsConnections) {
            notes.add("The generators can hold " + count(fleet.maxConnections()) + " connections, so in a larger crowd"
                    + " shoppers hung up after loading the page and connected again at the opening.");
        }
        progress.accept(new Progress.Opened(
                trial.label(),
                trial.pipeline(),
                warmUp,
                rehearsal.saleId(),
                load,
                repeats.done() + 1,
                repeats.wanted()));
        fleet.useToken(target.token());
        fleet.prepare(
                name,
                share -> new Assignment(
                        target.server(),
                        shop,
                        rehearsal,
                        trial.allocation(),
                        load,
                        share,
                        fleet.size(),
                        keepsConnections));

        ServerWatch server = new ServerWatch(target);
        Recording recording = new Recording(fleet.machines());
        FairStart fairStart = trial.allocation() == Allocation.FAIR_START
                ? new FairStart(target, rehearsal, Assignment.untilLastArrival(load))
                : null;
        Instant startedAt = Books.tally(target, rehearsal).at();
        fleet.go();
        while (fleet.isRunning()) {
            Second second = recording.add(fleet.nextSecond());
            progress.accept(new Progress.Tick(trial.label(), warmUp, second));
            if (fairStart != null) {
                fairStart.follow(
                        second.second(),
                        recording.of(Step.BUY).answers()
                                + recording.of(Step.BUY).shed());
            }
            server.sample();
            fleet.useToken(target.token());
        }
        Books.awaitOrders(target, rehearsal, recording.told().accepted(), stop);
        server.sample();
        fleet.finish();
        if (trial.allocation() == Allocation.DRAW) {
            Books.draw(target, rehearsal, stop);
        }
        List<String> lineFaults = fairStart == null ? List.of() : fairStart.finish(stop);
        return new Performance(
                name,
                rehearsal,
                startedAt,
                recording,
                server,
                Books.check(target, rehearsal, recording.told()).and(lineFaults));
    }

    private Run figures(Trial trial, Performance done) {
        Recording seen = done.recording;
        RehearsalTally tally = Books.tally(target, done.rehearsal);
        boolean soldOut = trial.allocation() == Allocation.FIRST_COME
                && seen.told().accepted() >= trial.load().stock();
        @Nullable Double sellOutSeconds = soldOut ? rounded(seen.secondsToLastWin()) : null;
        return new Run(
                trial.label(),
                trial.pipeline(),
                trial.load(),
                seen.requests(),
                rounded(seen.rushSeconds()),
                per(seen.rush().answers(), seen.rushSeconds()),
                seen.rush().percentileMillis(50),
                seen.rush().percentileMillis(99),
                seen.rush().percentileMillis(100),
                tally.orders(),
                per(tally.orders(), secondsToLastOrder(done, tally)),
                sellOutSeconds,
                per(done.server.cpuMillis(), seen.requests() / 1000.0),
                cpu(done.server, seen),
                null,
                per(done.server.statements(), seen.requests() / 1000.0),
                seen.all().shed(),
                seen.all().errors(),
                done.books.oversold(),
                done.books.lost(),
                done.books.problems().isEmpty(),
                done.books.problems(),
                null,
                null,
                null,
                seen.generatorBound(done.server.allCpuMillis(), done.server.seesAllServices()),
                seen.peakHeld(),
                goal.resources(seen, done.server),
                seen.steps(),
                trial.load().scenario() == Scenario.BOTS ? groups(done.rehearsal, trial) : List.of(),
                seen.timeline(),
                null);
    }

    private static Run.Cpu cpu(ServerWatch server, Recording seen) {
        List<Run.ServiceUse> services = new ArrayList<>();
        server.serviceCpuMillis()
                .forEach((service, millis) ->
                        services.add(new Run.ServiceUse(service, per(millis, seen.requests() / 1000.0))));
        return new Run.Cpu(
                services, server.cores(), per(seen.all().answers() * server.cores(), server.allCpuMillis() / 1000.0));
    }

    /** From the first call until the last order was both written and answered. */
    private static double secondsToLastOrder(Performance done, RehearsalTally tally) {
        if (tally.lastOrderAt() == null) {
            return 0;
        }
        Instant firstCall = done.startedAt.plusNanos(1000 * done.recording.firstCallMicros());
        return Math.max(
                Duration.between(firstCall, tally.lastOrderAt()).toNanos() / 1e9, done.recording.secondsToLastWin());
    }

    private List<Run.Group> groups(Rehearsal rehearsal, Trial trial) {
        Shares shares = new Shares(trial.load(), trial.allocation());
        Books.winners(target, rehearsal, shares::add);
        return shares.groups();
    }

    private static double per(long amount, double whole) {
        return whole > 0 ? rounded(amount / whole) : 0;
    }

    private static double rounded(double figure) {
        return Math.round(figure * 100) / 100.0;
    }
}
