package io.seckill.sim.bench;

import java.util.ArrayList;
import java.util.List;

/** A checkout reports the payments of a real sale. The yardstick is the run of {@link AllWin} that made its orders. */
final class Payments implements Scenario {

    private record Run(double orders, double payments) {}

    @Override
    public String name() {
        return "payments";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int seconds = rig.options().seconds;
        int shoppers = (int) Math.min(AllWin.UNITS, AllWin.SHOPPERS_PER_SECOND * seconds);
        RealShop shop = new RealShop(rig, shoppers);
        Till till = new Till(rig);
        List<Run> runs = new ArrayList<>();
        for (int run = 0; run <= rig.options().runs; run++) {
            try (Requests purchases = shop.purchases(AllWin.UNITS, shoppers)) {
                double orders = Commits.measure(rig, run == 0 ? "warm-up" : "all-win", purchases, seconds)
                        .perSecond();
                String saleId = purchases.saleIds().getFirst();
                if (run == 0) {
                    till.pay("warm-up", saleId, rig.options().warmUpSeconds);
                } else {
                    runs.add(new Run(orders, till.pay("payments", saleId, seconds)));
                }
            }
        }
        return List.of(Figure.atLeast(
                0.25, "payments/s", Figure.median(runs, Run::payments), "all-win", Figure.median(runs, Run::orders)));
    }
}
