package io.seckill.sim.admin;

import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.draw.LineStage;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.sale.Rehearsal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Directs a rehearsed fair start, whose lobby stays open until its crowd is in, however slow the machine. */
public final class FairStart {
    /** The longest that a rehearsal can have. */
    public static final int LOBBY_SECONDS = 3600;

    /** Simulated shoppers claim at once, so a short time to claim only shortens the run. */
    public static final int CLAIM_SECONDS = 10;

    private static final int QUIET_SECONDS = 3;
    private static final Duration NOTICE = Duration.ofSeconds(2);

    /** From the last buy call to the start. */
    public static final Duration MARGIN = NOTICE.plusSeconds(QUIET_SECONDS);

    /** How long a line may stand still. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration POLL = Duration.ofMillis(200);

    private final Target target;
    private final Rehearsal rehearsal;
    private long busyUntilSecond;
    private long buyCalls;
    private boolean started;

    /** {@code arrivals}: from the beginning of the run until the last shopper sets out. */
    public FairStart(Target target, Rehearsal rehearsal, Duration arrivals) {
        this.target = target;
        this.rehearsal = rehearsal;
        busyUntilSecond = arrivals.toSeconds();
    }

    /** Takes each second of the run, and starts the sale once the buy calls have stopped: a script claims only after its last. */
    public void follow(int second, long buyCallsSoFar) {
        if (buyCallsSoFar > buyCalls) {
            buyCalls = buyCallsSoFar;
            busyUntilSecond = Math.max(busyUntilSecond, second);
        } else if (second >= busyUntilSecond + QUIET_SECONDS) {
            start();
        }
    }

    private void start() {
        if (!started) {
            started = true;
            target.call(admin -> admin.sales()
                    .moveStart(rehearsal.saleId(), admin.live().status().at().plus(NOTICE)));
        }
    }

    /** Waits for the last turn, checks the order as {@code verify-draw} does, and gives what is wrong. */
    public List<String> finish(Stop stop) {
        // If everyone has walked away, the run was over before the start.
        start();
        SizeLine line = line();
        long movedNanos = System.nanoTime();
        while (!isSettled(line)
                || !target.call(admin -> admin.sales().draw(rehearsal.saleId())).drawn()) {
            stop.pause(POLL);
            SizeLine now = line();
            if (hasMoved(line, now)) {
                movedNanos = System.nanoTime();
            } else if (System.nanoTime() - movedNanos > PATIENCE.toNanos()) {
                return List.of("The line stood still, with " + now.left() + " units left and "
                        + now.counts().waiting() + " shoppers waiting");
            }
            line = now;
        }
        try {
            return new DrawCheck()
                    .check(target.server().resolve("/api/sales/" + rehearsal.saleId()))
                    .faults();
        } catch (IOException e) {
            throw new SimulationException("Cannot check the order of the line: " + e.getMessage());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Stop.Requested();
        }
    }

    private SizeLine line() {
        return target.call(admin -> admin.sales().line(rehearsal.saleId())).of(rehearsal.saleId());
    }

    /** A lobby is not expected to move. */
    public static boolean hasMoved(SizeLine before, SizeLine now) {
        return now.stage() == LineStage.LOBBY || !now.equals(before);
    }

    /** Whether only a claimed hold's lapse could bring another turn, for which a simulation does not wait. */
    public static boolean isSettled(SizeLine line) {
        LineCounts counts = line.counts();
        return switch (line.stage()) {
            case LOBBY, DRAWING -> false;
            case SERVING ->
                counts.turns() == counts.claims() + counts.walkAways() && (line.left() == 0 || counts.waiting() == 0);
            case SOLD_OUT, CLOSED -> true;
        };
    }
}
