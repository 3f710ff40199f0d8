package io.seckill.sim.bench;

import io.seckill.model.sale.NewRehearsal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** 200,000 shoppers call buy in turn for 1,000 units. Each run has a new sale, so each includes the sell-out. */
final class Crowd implements Scenario {
    static final int UNITS = 1_000;
    static final int SHOPPERS = 200_000;

    @Override
    public String name() {
        return "crowd";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        warmUp(rig);
        List<Wrk.Result> bare = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = requests(rig)) {
                bare.add(rig.driveBare(requests));
                node.add(rig.driveNode("node", requests, Wrk.Order.REPEAT, rig.options().seconds));
            }
        }
        return List.of(
                Figure.atLeast(0.9, "answers/s", Wrk.medianRate(node), "bare", Wrk.medianRate(bare)),
                Figure.atMost(
                        2,
                        "p99, ms",
                        Figure.median(node, Wrk.Result::p99Millis),
                        "bare",
                        Figure.median(bare, Wrk.Result::p99Millis)));
    }

    static Requests requests(Rig rig) throws IOException {
        return rig.rehearsals().requests(NewRehearsal.of(UNITS, SHOPPERS), Shopper::buy);
    }

    private static void warmUp(Rig rig) throws IOException, InterruptedException {
        try (Requests requests = requests(rig)) {
            rig.driveNode("warm-up", requests, Wrk.Order.REPEAT, rig.options().warmUpSeconds);
        }
    }
}
