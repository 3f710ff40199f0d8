package io.seckill.sim.bench;

import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A million units, and a new shopper with each call. What counts is orders committed in MySQL. */
final class AllWin implements Scenario {
    static final int UNITS = 1_000_000;
    /** Longer than any scenario, so that the holds of one run do not lapse during a later one. */
    private static final int PAYMENT_WINDOW_SECONDS = 86_400;
    /** Shoppers take time to generate, so a short run gets fewer. A run that uses them all up ends early. */
    static final long SHOPPERS_PER_SECOND = 60_000;

    @Override
    public String name() {
        return "all-win";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        warmUp(rig);
        Rates rates = rates(rig, "node");
        return List.of(Figure.atLeast(0.6, "orders/s", rates.orders, "bare", rates.bare));
    }

    /** A second's worth, each the median of runs that take turns. */
    record Rates(double orders, double bare) {}

    static Rates rates(Rig rig, String label) throws Exception {
        List<Wrk.Result> bare = new ArrayList<>();
        List<Commits> node = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = requests(rig, rig.options().seconds, Shopper::buy)) {
                bare.add(rig.driveBare(requests));
                node.add(Commits.measure(rig, label, requests, rig.options().seconds));
            }
        }
        return new Rates(Figure.median(node, Commits::perSecond), Wrk.medianRate(bare));
    }

    static void warmUp(Rig rig) throws Exception {
        run(rig, "warm-up", rig.options().warmUpSeconds);
    }

    /** The median of the runs. */
    static double ordersPerSecond(Rig rig, String label) throws Exception {
        List<Commits> runs = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            runs.add(run(rig, label, rig.options().seconds));
        }
        return Figure.median(runs, Commits::perSecond);
    }

    static Commits run(Rig rig, String label, int seconds) throws Exception {
        try (Requests requests = requests(rig, seconds, Shopper::buy)) {
            return Commits.measure(rig, label, requests, seconds);
        }
    }

    static Requests requests(Rig rig, int seconds, Function<Shopper, String> buy) throws IOException {
        return rig.rehearsals().requests(terms(UNITS, (int) Math.min(UNITS, SHOPPERS_PER_SECOND * seconds)), buy);
    }

    static NewRehearsal terms(int units, int shoppers) {
        return new NewRehearsal(units, shoppers, Pipeline.BATCHED, CaptchaKind.NONE, PAYMENT_WINDOW_SECONDS, 1);
    }
}
