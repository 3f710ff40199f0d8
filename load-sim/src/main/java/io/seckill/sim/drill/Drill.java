package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.SaleAction;
import io.seckill.sim.harness.Sql;
import io.seckill.sim.harness.StaffCalls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** Runs faults one after another under a crowd, on a stage of their topology, and has each judged. */
public final class Drill {
    private final Path folder;
    private final Consumer<String> progress;
    private int roundsBegun;

    /** The folder takes the services' data and the nodes' logs. */
    public Drill(Path folder, Consumer<String> progress) {
        this.folder = folder;
        this.progress = progress;
    }

    /** The seed sets the faults' order and timing and the shoppers' choices; the services keep their own time. */
    public List<Finding> run(Collection<Fault> faults, List<Long> seeds) throws Exception {
        List<Finding> findings = new ArrayList<>();
        for (Topology topology : Topology.values()) {
            List<Fault> fitting = faults.stream()
                    .filter(fault -> fault.topology() == topology)
                    .toList();
            if (fitting.isEmpty()) {
                continue;
            }
            if (topology == Topology.ONE_MACHINE) {
                for (long seed : seeds) {
                    findings.add(LostMachine.play(fitting.getFirst(), folder.resolve("lost-" + seed), seed, progress));
                }
                continue;
            }
            progress.accept("Starting the services (" + Json.name(topology) + ") and three nodes");
            try (Stage stage = new Stage(folder.resolve(Json.name(topology)), topology)) {
                for (long seed : seeds) {
                    findings.addAll(run(stage, fitting, seed));
                }
            }
        }
        return findings;
    }

    private List<Finding> run(Stage stage, List<Fault> faults, long seed) throws Exception {
        Random random = new Random(seed);
        List<Fault> order = new ArrayList<>(faults);
        Collections.shuffle(order, random);
        List<Round> rounds = new ArrayList<>();
        try (Crowd crowd = new Crowd(stage, random)) {
            for (Fault fault : order) {
                Round round = new Round(fault, stage, crowd, random);
                rounds.add(round);
                round.sendPayers(++roundsBegun * Payers.COUNT);
                crowd.buyFrom(round);
                round.pause();
                fault.inject(round);
                Thread.sleep(500);
                crowd.settle();
                progress.accept("seed " + seed + ", " + fault.label() + ": selling again after "
                        + round.slowestRecovery().toMillis() + " ms");
            }
            return judge(stage, crowd.history(), rounds);
        }
    }

    /** Earlier rounds' sales have stayed open, so that their holds expired and passed on during later faults. */
    private List<Finding> judge(Stage stage, History history, List<Round> rounds)
            throws InterruptedException, IOException {
        AdminClient admin = Round.signIn(stage);
        Map<Round, List<String>> surprises = new HashMap<>();
        List<Round.Lot> lots = new ArrayList<>();
        for (Round round : rounds) {
            surprises.put(round, round.payers().finish());
            lots.addAll(round.lots());
            lots.add(round.payersLot());
        }
        for (Round.Lot lot : lots) {
            Round.await(
                    () -> lot.allocation() == Allocation.FIRST_COME
                            || StaffCalls.repeating(() -> admin.sales().draw(lot.id()))
                                    .drawn(),
                    "A draw was not drawn");
            StaffCalls.repeating(() -> admin.sales().act(lot.id(), SaleAction.END));
        }
        List<Finding> findings = new ArrayList<>();
        try (Sql sql = stage.connectToMysql()) {
            Round.await(
                    () -> sql.number("SELECT COUNT(*) FROM orders WHERE status = 'held'") == 0,
                    "The holds did not all expire");
            long deadlineNanos = System.nanoTime() + Round.PATIENCE.toNanos();
            for (Round round : rounds) {
                MoneyJudge.Verdict money = MoneyJudge.judge(sql, round, deadlineNanos);
                List<String> otherFaults = new ArrayList<>(requireNonNull(surprises.get(round)));
                for (Round.Lot lot : round.lots()) {
                    if (lot.allocation() == Allocation.DRAW) {
                        otherFaults.addAll(new DrawCheck()
                                .check(stage.url(0).resolve("/api/sales/" + lot.id()))
                                .faults());
                    }
                }
                round.lobby().ifPresent(lobby -> otherFaults.addAll(lobby.faults(admin, history)));
                sql.update("START TRANSACTION WITH CONSISTENT SNAPSHOT");
                Finding finding = new Judge(sql, history, round).judge(otherFaults, money);
                sql.update("COMMIT");
                finding.notes()
                        .forEach(note -> progress.accept(round.fault().label() + " FAILED in "
                                + round.lots().stream().map(Round.Lot::id).toList() + ": " + note));
                findings.add(finding);
            }
        }
        return findings;
    }
}
