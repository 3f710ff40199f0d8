package io.seckill.sim.bench;

import java.util.List;

/** {@link AllWin} before and after millions of orders have been stored, all of them through real purchases. */
final class BigLedger implements Scenario {
    @Override
    public String name() {
        return "big-ledger";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int wanted = rig.options().ledgerOrders;
        AllWin.warmUp(rig);
        AllWin.Rates small = AllWin.rates(rig, "small");
        long stored = 0;
        while (stored < wanted) {
            int seconds = (int) Math.ceil((double) Math.min(wanted - stored, AllWin.UNITS) / small.orders());
            stored += AllWin.run(rig, "filling", seconds).orders();
        }
        AllWin.Rates big = AllWin.rates(rig, "big");
        // Filling takes minutes, in which a shared machine's speed can change by more than the target allows.
        double drift = big.bare() / small.bare();
        rig.note(
                "drift",
                "bare now runs at " + Figure.number(drift) + " of its earlier rate, and so does the yardstick");
        return List.of(Figure.atLeast(0.9, "orders/s", big.orders(), "all-win", small.orders() * drift));
    }
}
