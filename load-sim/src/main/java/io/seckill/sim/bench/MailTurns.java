package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.sim.harness.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;

/**
 * One run of {@link AllWin}, during which the mail goes and is held back in turns. The machine drifts by more than the mail
 * costs, so only neighbouring seconds can be compared.
 *
 * @param heldBackMillis the time in which no mail went
 */
record MailTurns(List<Pair> pairs, long heldBackMillis) {
    private static final int POLL_MILLIS = 50;
    private static final int TURN_MILLIS = 4000;

    /** The node reads its next round so long before it sends, which belongs to neither side. */
    private static final int LOOK_AHEAD_MILLIS = 1100;

    /** Orders a second during a turn of the mail, and in the pause after it. */
    record Pair(double beside, double alone) {}

    private record Reading(long millis, long orders, int told) {
        double ordersPerSecondSince(Reading earlier) {
            return 1000.0 * (orders - earlier.orders) / (millis - earlier.millis);
        }
    }

    static MailTurns run(Rig rig, IntSupplier told) throws Exception {
        int seconds = 3 * Math.max(rig.options().seconds, TURN_MILLIS / 1000);
        List<Reading> readings = new ArrayList<>();
        try (Requests requests = AllWin.requests(rig, seconds, Shopper::buy);
                Sql ledger = rig.connectToLedger()) {
            long saleId = Ids.SALE.parse(requests.saleIds().getFirst());
            FutureTask<Commits> sale = new FutureTask<>(() -> Commits.measure(rig, "all-win", requests, seconds));
            new Thread(sale, "sale").start();
            long pausedMillis = System.currentTimeMillis() - TURN_MILLIS;
            while (!sale.isDone() || System.currentTimeMillis() - pausedMillis < TURN_MILLIS * 3 / 2) {
                Thread.sleep(POLL_MILLIS);
                long orders = ledger.number("SELECT held FROM sales WHERE id = ?", saleId);
                readings.add(new Reading(System.currentTimeMillis(), orders, told.getAsInt()));
                if (!sale.isDone() && System.currentTimeMillis() - pausedMillis >= 2 * TURN_MILLIS) {
                    // As another node would, by taking some of the time that all nodes share.
                    ledger.update("UPDATE notice_pace SET busy_until = busy_until + ?", TURN_MILLIS);
                    pausedMillis = System.currentTimeMillis();
                }
            }
            sale.get();
        }
        return of(readings);
    }

    private static MailTurns of(List<Reading> readings) {
        List<Pair> pairs = new ArrayList<>();
        long heldBackMillis = 0;
        Reading turnBegan = readings.stream()
                .filter(reading -> reading.orders > 0)
                .findFirst()
                .orElseThrow();
        Reading lastMail = readings.getFirst();
        for (Reading reading : readings) {
            if (reading.told == lastMail.told) {
                continue;
            }
            if (reading.millis - lastMail.millis > TURN_MILLIS / 2) {
                heldBackMillis += reading.millis - lastMail.millis - POLL_MILLIS;
                Reading quiet = readings.stream()
                        .filter(each -> each.millis >= reading.millis - LOOK_AHEAD_MILLIS)
                        .findFirst()
                        .orElseThrow();
                if (lastMail.millis > turnBegan.millis && quiet.orders < readings.getLast().orders) {
                    pairs.add(new Pair(lastMail.ordersPerSecondSince(turnBegan), quiet.ordersPerSecondSince(lastMail)));
                }
                turnBegan = reading;
            }
            lastMail = reading;
        }
        return new MailTurns(pairs, heldBackMillis);
    }
}
