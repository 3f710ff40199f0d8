package io.seckill.sim.bench;

import java.util.ArrayList;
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
        double one = AllWin.ordersPerSecond(rig, "one sale");
        int runs = rig.options().runs + 1;
        int each = (int) Math.ceilDiv(AllWin.SHOPPERS_PER_SECOND / 2 * rig.options().seconds * runs, SALES);
        List<Commits> many = new ArrayList<>();
        // All runs are on the same sales, or a thousand more would be open for each.
        for (Requests part : rig.rehearsals().requests(AllWin.terms(each, each), SALES, runs, Shopper::buy)) {
            try (part) {
                many.add(Commits.measure(rig, many.isEmpty() ? "warm-up" : "many sales", part, rig.options().seconds));
            }
        }
        many.removeFirst();
        return List.of(Figure.atLeast(0.6, "orders/s", Figure.median(many, Commits::perSecond), "all-win", one));
    }
}
