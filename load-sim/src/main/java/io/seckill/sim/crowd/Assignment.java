package io.seckill.sim.crowd;

import io.seckill.model.sale.Rehearsal;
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
        URI server, URI shop, Rehearsal rehearsal, Load load, int share, int shares, boolean keepsConnections) {
    private static final int LOBBY_ARRIVALS_PER_SECOND = 2000;
    private static final int SHORTEST_LOBBY_SECONDS = 2;

    public boolean overHttps() {
        return "https".equalsIgnoreCase(shop.getScheme());
    }

    /** How many of {@code total} fall to this generator. */
    public int shareOf(int total) {
        return (total - share + shares - 1) / shares;
    }

    /** The time over which a flash crowd gathers before the opening. */
    public Duration lobby() {
        return load.scenario() == Scenario.FLASH_CROWD
                ? Duration.ofSeconds(Math.max(SHORTEST_LOBBY_SECONDS, load.shoppers() / LOBBY_ARRIVALS_PER_SECOND))
                : Duration.ZERO;
    }

    /** From the start to the opening. The extra second lets Gatling start the last of its users. */
    public Duration untilOpening() {
        return switch (load.scenario()) {
            case FLASH_CROWD, BOTS -> lobby().plusSeconds(1);
            case SHOPPING, PURCHASE, BROWSE, CAPACITY -> Duration.ZERO;
        };
    }
}
