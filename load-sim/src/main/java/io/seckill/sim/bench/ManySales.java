package io.seckill.sim.bench;

import java.util.List;

/** {@link AllWin} over a thousand sales at once, each call going to the next sale. */
final class ManySales implements Scenario {
    private static final int SALES = 1_000;

    @Override
    public String name() {
        return "many-sales";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        AllWin.warmUp(rig);
        double one = AllWin.ordersPerSecond(rig, "one sale", 1);
        AllWin.run(rig, "warm-up", SALES, rig.options().seconds);
        double many = AllWin.ordersPerSecond(rig, "many sales", SALES);
        return List.of(Figure.atLeast(0.6, "orders/s", many, "all-win", one));
    }
}
