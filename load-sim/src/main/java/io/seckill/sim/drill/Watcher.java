package io.seckill.sim.drill;

import io.seckill.model.Json;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.draw.SizeLine;
import io.seckill.sim.harness.HarnessFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntFunction;

/** A shopper who enters a lobby, learns of their turn from the public line alone, claims it a moment later, and gives it back. */
final class Watcher implements Runnable {
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** Long enough for a fault to come between a turn and its claim. */
    private static final Duration REACTION = Duration.ofSeconds(2);

    private final Wire wire;
    private final Shopper shopper;
    private final Round.Lot lot;
    private final LineJudge judge;
    private final int quantity;
    private int calls;
    private volatile boolean entered;
    private volatile boolean reached;
    private volatile boolean dismissed;

    Watcher(Wire wire, Shopper shopper, Round.Lot lot, LineJudge judge, int quantity) {
        this.wire = wire;
        this.shopper = shopper;
        this.lot = lot;
        this.judge = judge;
        this.quantity = quantity;
    }

    boolean hasEntered() {
        return entered;
    }

    boolean hasTurn() {
        return reached;
    }

    /** They still see a turn through that has come. */
    void dismiss() {
        dismissed = true;
    }

    @Override
    public void run() {
        try (wire) {
            String orderId = enter();
            entered = true;
            follow(orderId);
            if (reached) {
                Thread.sleep(REACTION);
                judge.claimed(
                        orderId,
                        insist(node -> shopper.claim(node, lot, orderId)).status() == 200);
            }
            insist(node -> shopper.read(node, lot, orderId, 0));
            insist(node -> shopper.cancel(node, lot, orderId));
        } catch (InterruptedException | RuntimeException e) {
            judge.note("A shopper in the line broke off: " + e);
        }
    }

    private String enter() throws InterruptedException {
        String orderId = insist(node -> shopper.buy(node, lot, quantity)).orderId();
        Round.await(
                () -> shopper.read(nextNode(), lot, orderId, 1).body().getValue("createdAt") != null,
                "An entry was not stored");
        judge.stored(orderId);
        return orderId;
    }

    private void follow(String orderId) throws InterruptedException {
        boolean ranked = false;
        while (!reached && !dismissed) {
            Thread.sleep(PAUSE);
            SizeLine line = readLine(wire, nextNode(), lot).orElse(null);
            if (line != null && line.key() != null) {
                judge.sawKey(line.key());
                // So that the judge has a rank from before the fault to hold against those after it.
                ranked = ranked
                        || shopper.read(nextNode(), lot, orderId, 0).body().getValue("rank") != null;
                reached = line.hasReached(orderId, quantity);
            }
        }
    }

    static Optional<SizeLine> readLine(Wire wire, int node, Round.Lot lot) {
        return Optional.of(wire.get(node, "/api/sales/" + lot.id() + "/line"))
                .filter(reply -> reply.status() == 200)
                .map(reply -> Json.read(reply.body().encode(), LineStatus.class).of(lot.id()));
    }

    private Wire.Reply insist(IntFunction<Wire.Reply> call) throws InterruptedException {
        long deadline = System.nanoTime() + 2 * Round.PATIENCE.toNanos();
        Wire.Reply reply = call.apply(nextNode());
        while (reply.unknown()) {
            if (System.nanoTime() - deadline > 0) {
                throw new HarnessFailure("No node answered");
            }
            Thread.sleep(PAUSE);
            reply = call.apply(nextNode());
        }
        return reply;
    }

    private int nextNode() {
        return calls++ % Stage.API_NODES;
    }
}
