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
        double small = AllWin.ordersPerSecond(rig, "small");
        long stored = 0;
        while (stored < wanted) {
            int seconds = (int) Math.ceil((double) Math.min(wanted - stored, AllWin.UNITS) / small);
            stored += AllWin.run(rig, "filling", seconds).orders();
        }
        double big = AllWin.ordersPerSecond(rig, "big");
        return List.of(Figure.atLeast(0.9, "orders/s", big, "all-win", small));
    }
}
