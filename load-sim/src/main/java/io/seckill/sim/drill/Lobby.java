package io.seckill.sim.drill;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.LineStage;
import io.seckill.model.draw.SizeLine;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.seckill.sim.harness.StaffCalls;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A round's fair start. Its watchers enter early and claim every turn; the rest of the crowd comes late and claims none. */
final class Lobby {
    static final int CLAIM_SECONDS = 8;
    static final int STOCK = 16;

    private static final int WATCHERS = 24;
    private static final Duration NOTICE = Duration.ofMillis(2500);
    private static final Duration CROWD_AHEAD = Duration.ofMillis(1500);
    private static final Duration JUST_BEFORE = Duration.ofMillis(500);

    private final Round round;
    private final Round.Lot lot;
    private final LineJudge judge = new LineJudge();
    private final List<Watcher> watchers = new ArrayList<>();
    private final List<Thread> watching = new ArrayList<>();

    Lobby(Round round, Round.Lot lot, Crowd crowd) throws InterruptedException {
        this.round = round;
        this.lot = lot;
        for (int i = 0; i < WATCHERS; i++) {
            Wire wire = new Wire(round.stage());
            watchers.add(new Watcher(wire, crowd.newcomer(wire), lot, judge, 1 + i % Round.MAX_QUANTITY));
        }
        watchers.forEach(watcher -> watching.add(Thread.startVirtualThread(watcher)));
    }

    interface Harm {
        void bringAbout() throws IOException, InterruptedException;
    }

    /** Sets the start, lets the crowd in, and does the harm at its moment. */
    void start(Sealing.When when, Harm harm) throws IOException, InterruptedException {
        Round.await(() -> watchers.stream().allMatch(Watcher::hasEntered), "The lobby's entries were not stored");
        Instant start = round.admin()
                .sales()
                .moveStart(lot.id(), Instant.now().plus(NOTICE))
                .startsAt();
        sleepUntil(start.minus(CROWD_AHEAD));
        round.admitCrowd(lot);
        sleepUntil(start.minus(JUST_BEFORE));
        switch (when) {
            case BEFORE -> harm.bringAbout();
            case AT -> interruptSealing(harm);
            case AFTER -> {
                Round.await(() -> watchers.stream().anyMatch(Watcher::hasTurn), "No turn was given");
                harm.bringAbout();
            }
        }
    }

    /** Sealing takes milliseconds, so the sale's row is locked between two of its steps until the harm is done. */
    private void interruptSealing(Harm harm) throws IOException, InterruptedException {
        String passed = round.random().nextBoolean() ? "'lobby'" : "'lobby', 'sealing'";
        Instant limit = Instant.now().plus(Round.PATIENCE);
        try (Sql ledger = round.stage().connectToMysql()) {
            ledger.update("START TRANSACTION");
            while (ledger.number(
                            "SELECT start_stage IN (" + passed + ") FROM sales WHERE id = ? FOR UPDATE", lot.number())
                    == 1) {
                // Which also commits, and so lets the next step run.
                ledger.update("START TRANSACTION");
                if (Instant.now().isAfter(limit)) {
                    throw new HarnessFailure("The lobby was not sealed");
                }
                Thread.sleep(1);
            }
            harm.bringAbout();
        }
    }

    /** Waits until the line has moved on from the turns that met the fault, and sends the watchers home. */
    void seeThrough() throws InterruptedException {
        try (Wire wire = new Wire(round.stage())) {
            Round.await(
                    () -> Watcher.readLine(wire, 0, lot)
                            .filter(line -> line.key() != null)
                            .isPresent(),
                    "The lobby was not drawn");
        }
        long turns = line().counts().turns();
        Thread.sleep(Duration.ofSeconds(CLAIM_SECONDS));
        Round.await(
                () -> line().counts().turns() > turns || line().stage() == LineStage.SOLD_OUT,
                "The line did not move on");
        watchers.forEach(Watcher::dismiss);
        Round.await(() -> watching.stream().noneMatch(Thread::isAlive), "The line's shoppers were not all answered");
    }

    /** Once the sale has been drawn. */
    List<String> faults(AdminClient admin, History history) {
        try (Wire wire = new Wire(round.stage())) {
            List<DrawEntry> list = AdminClient.all(cursor -> Json.read(
                    wire.get(
                                    0,
                                    "/api/sales/" + lot.id() + "/draw/entries"
                                            + (cursor == null ? "" : "?cursor=" + cursor))
                            .body()
                            .toBuffer()
                            .getBytes(),
                    Json.pageOf(DrawEntry.class)));
            return judge.judge(admin.sales().draw(lot.id()), list, history.ranksIn(lot.number()));
        }
    }

    private SizeLine line() {
        return StaffCalls.repeating(() -> round.admin().sales().line(lot.id())).of(lot.id());
    }

    private static void sleepUntil(Instant time) throws InterruptedException {
        Thread.sleep(Duration.between(Instant.now(), time));
    }
}
