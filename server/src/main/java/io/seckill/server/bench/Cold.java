package io.seckill.server.bench;

import java.util.ArrayList;
import java.util.List;

/** The first two seconds of {@link Crowd} on a node that has just become ready, beside the same on a warm one. */
final class Cold implements Scenario {
    private static final int COLD_SECONDS = 2;

    @Override
    public String name() {
        return "cold";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        Crowd.warmUp(rig);
        List<Wrk.Result> warm = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = Crowd.requests(rig)) {
                warm.add(rig.driveNode("warm", requests, Wrk.Order.REPEAT, rig.options().seconds));
            }
        }
        List<Wrk.Result> cold = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            try (Requests requests = Crowd.requests(rig)) {
                rig.restartNode();
                cold.add(rig.driveNode("cold", requests, Wrk.Order.REPEAT, COLD_SECONDS));
            }
        }
        return List.of(Figure.atLeast(0.6, "answers/s", Wrk.medianRate(cold), "warm crowd", Wrk.medianRate(warm)));
    }
}
