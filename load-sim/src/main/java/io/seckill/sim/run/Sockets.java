package io.seckill.sim.run;

import static io.seckill.sim.report.Numbers.count;

import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Load;
import io.seckill.sim.admin.SimulationException;

/** How many connections a crowd has open at one time, if the server keeps up with it. */
final class Sockets {
    private Sockets() {}

    static int needed(Load load) {
        return switch (load.scenario()) {
            case SHOPPING, PURCHASE, BROWSE -> load.connections();
            case FLASH_CROWD, BOTS, CAPACITY ->
                // The busiest second of a spike or a ramp has twice the mean.
                load.arrival() == Arrival.AT_ONCE
                        ? load.shoppers()
                        : Math.min(load.shoppers(), 2 * load.shoppers() / load.seconds());
        };
    }

    static void require(Load load, int available) {
        if (needed(load) > available) {
            throw new SimulationException("This crowd needs " + count(needed(load))
                    + " connections at once, and the generators can open " + count(available)
                    + ". Spread it with --arrival and --duration, lower --connections, or add a --generator.");
        }
    }
}
