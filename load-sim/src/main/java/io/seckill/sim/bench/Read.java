package io.seckill.sim.bench;

import io.seckill.model.sale.NewRehearsal;
import java.util.ArrayList;
import java.util.List;

/** 200,000 shoppers read a sale's detail in turn, and get the whole body each time. */
final class Read implements Scenario {
    @Override
    public String name() {
        return "read";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        List<Wrk.Result> bare = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        try (Requests requests = rig.rehearsals().requests(NewRehearsal.of(1_000, 200_000), Shopper::readSale)) {
            rig.driveNode("warm-up", requests, Wrk.Order.REPEAT, rig.options().warmUpSeconds);
            for (int run = 0; run < rig.options().runs; run++) {
                bare.add(rig.driveBare(requests));
                node.add(rig.driveNode("node", requests, Wrk.Order.REPEAT, rig.options().seconds));
            }
        }
        return List.of(Figure.atLeast(0.9, "answers/s", Wrk.medianRate(node), "bare", Wrk.medianRate(bare)));
    }
}
