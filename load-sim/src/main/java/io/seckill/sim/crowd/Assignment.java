package io.seckill.sim.crowd;

import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Scenario;
import java.net.URI;
import java.time.Duration;

/**
 * One generator's part in a run: every {@code shares}th shopper, from the one at index {@code share}.
 *
 * @param shop where shoppers call; staff and the checkout call {@code server}
 * @param keepsConnections false where a flash crowd is larger than the generator has sockets, so that its shoppers hang
 *     up after loading the page and connect again at the opening
 */
public record Assignment(
        URI server,
        URI shop,
        Rehearsal rehearsal,
        Allocation allocation,
        Load load,
        int share,
        int shares,
        boolean keepsConnections) {
    private static final int ARRIVALS_PER_SECOND = 2000;
    private static final int SHORTEST_GATHERING_SECONDS = 2;

    public boolean overHttps() {
        return "https".equalsIgnoreCase(shop.getScheme());
    }

    /** How many of {@code total} fall to this generator. */
    public int shareOf(int total) {
        return (total - share + shares - 1) / shares;
    }

    /** The time over which a flash crowd gathers before the opening. */
    public static Duration gathering(Load load) {
        return load.scenario() == Scenario.FLASH_CROWD
                ? Duration.ofSeconds(Math.max(SHORTEST_GATHERING_SECONDS, load.shoppers() / ARRIVALS_PER_SECOND))
                : Duration.ZERO;
    }

    /** From the start until the last shopper has set out to buy. */
    public static Duration untilLastArrival(Load load) {
        return untilOpening(load).plusSeconds(load.arrival() == Arrival.AT_ONCE ? 0 : load.seconds());
    }

    /** From the start to the opening. The extra second lets Gatling start the last of its users. */
    static Duration untilOpening(Load load) {
        return switch (load.scenario()) {
            case FLASH_CROWD, BOTS -> gathering(load).plusSeconds(1);
            case SHOPPING, PURCHASE, BROWSE, CAPACITY -> Duration.ZERO;
        };
    }
}
