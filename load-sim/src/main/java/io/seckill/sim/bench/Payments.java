package io.seckill.sim.bench;

import io.seckill.standin.stripe.StripeStandIn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A checkout, and then Stripe, report the payments of a real sale. The yardstick is the run of {@link AllWin} that made
 * its orders.
 */
final class Payments implements Scenario {
    private record Run(double orders, double payments) {}

    private interface Payer {
        double pay(String label, String saleId, int seconds) throws IOException, InterruptedException;
    }

    @Override
    public String name() {
        return "payments";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        try (StripeStandIn stripe = StripeStandIn.start(rig.vertx())) {
            StripeNotices notices = StripeNotices.connect(rig, stripe);
            int shoppers = (int) Math.min(AllWin.UNITS, AllWin.SHOPPERS_PER_SECOND * rig.options().seconds);
            RealShop shop = new RealShop(rig, shoppers);
            return List.of(
                    measure(rig, shop, shoppers, "payments", new Till(rig)::pay),
                    measure(rig, shop, shoppers, "notices", notices::pay));
        }
    }

    private static Figure measure(Rig rig, RealShop shop, int shoppers, String label, Payer payer) throws Exception {
        int seconds = rig.options().seconds;
        List<Run> runs = new ArrayList<>();
        for (int run = 0; run <= rig.options().runs; run++) {
            try (Requests purchases = shop.purchases(AllWin.UNITS, shoppers)) {
                double orders = Commits.measure(rig, run == 0 ? "warm-up" : "all-win", purchases, seconds)
                        .perSecond();
                String saleId = purchases.saleIds().getFirst();
                if (run == 0) {
                    payer.pay("warm-up", saleId, rig.options().warmUpSeconds);
                } else {
                    runs.add(new Run(orders, payer.pay(label, saleId, seconds)));
                }
            }
        }
        return Figure.atLeast(
                0.25, label + "/s", Figure.median(runs, Run::payments), "all-win", Figure.median(runs, Run::orders));
    }
}
