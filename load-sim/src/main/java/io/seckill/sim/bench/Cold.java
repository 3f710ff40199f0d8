package io.seckill.sim.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The first two seconds of {@link Crowd} on a node that has just become ready, beside the same on a warm one. The sales
 * are real, so they take branches that the node's own warm-up, a rehearsal, may have left cold.
 */
final class Cold implements Scenario {
    private static final int COLD_SECONDS = 2;

    @Override
    public String name() {
        return "cold";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        List<Wrk.Result> warm = new ArrayList<>();
        List<Wrk.Result> cold = new ArrayList<>();
        RealShop shop = new RealShop(rig, Crowd.SHOPPERS);
        // In turns, since the machine's speed drifts in the time that a start takes.
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = shop.purchases(Crowd.UNITS, Crowd.SHOPPERS)) {
                // Unless given its default outright, a node that starts in mid-sale does not warm up.
                rig.restartNode(Map.of("SECKILL_WARM_UP_SECONDS", "30"));
                cold.add(rig.driveNode("cold", requests, Wrk.Order.REPEAT, COLD_SECONDS));
            }
            shop.crowd("warm-up", rig.options().warmUpSeconds);
            warm.add(shop.crowd("warm", rig.options().seconds));
        }
        return List.of(Figure.atLeast(0.9, "answers/s", Wrk.medianRate(cold), "warm crowd", Wrk.medianRate(warm)));
    }
}
