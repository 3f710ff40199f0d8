package io.seckill.sim.bench;

import java.util.ArrayList;
import java.util.List;

/** {@link AllWin} and {@link Crowd} on real sales, each run beside the same on a rehearsal. */
final class RealSale implements Scenario {

    @Override
    public String name() {
        return "real-sale";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int seconds = rig.options().seconds;
        int shoppers = (int) Math.min(AllWin.UNITS, AllWin.SHOPPERS_PER_SECOND * seconds);
        AllWin.warmUp(rig);
        List<Commits> rehearsedWins = new ArrayList<>();
        List<Commits> realWins = new ArrayList<>();
        List<Wrk.Result> rehearsedCrowds = new ArrayList<>();
        List<Wrk.Result> realCrowds = new ArrayList<>();
        RealShop shop = new RealShop(rig, Math.max(shoppers, Crowd.SHOPPERS));
        shop.crowd("warm-up", rig.options().warmUpSeconds);
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = shop.purchases(AllWin.UNITS, shoppers)) {
                realWins.add(Commits.measure(rig, "real", requests, seconds));
            }
            rehearsedWins.add(AllWin.run(rig, "rehearsal", seconds));
            realCrowds.add(shop.crowd("real", seconds));
            try (Requests requests = Crowd.requests(rig)) {
                rehearsedCrowds.add(rig.driveNode("rehearsal", requests, Wrk.Order.REPEAT, seconds));
            }
        }
        return List.of(
                Figure.atLeast(
                        0.95,
                        "all-win, orders/s",
                        Figure.median(realWins, Commits::perSecond),
                        "rehearsal",
                        Figure.median(rehearsedWins, Commits::perSecond)),
                Figure.atLeast(
                        0.95,
                        "crowd, answers/s",
                        Wrk.medianRate(realCrowds),
                        "rehearsal",
                        Wrk.medianRate(rehearsedCrowds)));
    }
}
