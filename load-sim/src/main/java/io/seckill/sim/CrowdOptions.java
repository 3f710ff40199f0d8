package io.seckill.sim;

import static io.seckill.sim.Checks.onlyIf;
import static io.seckill.sim.Checks.range;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.crowd.Loads;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape a crowd. What is left out comes from the scenario's usual crowd. */
final class CrowdOptions {
    private static final int MAX_SECONDS = 3600;
    /** The burst that the server's default limits allow one shopper. */
    private static final int MAX_ROUNDS = 250;

    @Option(names = "--shoppers", paramLabel = "N", description = "The size of the crowd.")
    @Nullable
    Integer shoppers;

    @Option(names = "--stock", paramLabel = "N", description = "Units on sale.")
    @Nullable
    Integer stock;

    @Option(names = "--arrival", paramLabel = "SHAPE", description = "at-once, spike, steady or ramp.")
    @Nullable
    Arrival arrival;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "The time over which the crowd arrives.")
    @Nullable
    Integer seconds;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Calls by each shopper (purchase, browse), or reads before buying (shopping).")
    @Nullable
    Integer rounds;

    @Option(names = "--connections", paramLabel = "N", description = "Shoppers at a time (shopping, purchase, browse).")
    @Nullable
    Integer connections;

    @Option(names = "--captcha", paramLabel = "KIND", description = "pow, image or none.")
    @Nullable
    CaptchaKind captcha;

    @Option(names = "--sign-in", paramLabel = "PERCENT", description = "Shoppers who sign in late (default: 1).")
    @Nullable
    Integer signInPercent;

    @Option(names = "--pay", paramLabel = "PERCENT", description = "Winners who pay (default: 80).")
    @Nullable
    Integer payPercent;

    @Option(
            names = "--walk-away",
            paramLabel = "PERCENT",
            description = "People who enter a fair start and miss their turn (default: 0).")
    @Nullable
    Integer walkAwayPercent;

    void check(Scenario scenario) {
        range("--shoppers", shoppers, 1, Loads.MAX_SHOPPERS);
        range("--stock", stock, 1, NewSale.MAX_STOCK);
        range("--duration", seconds, 1, MAX_SECONDS);
        range("--rounds", rounds, 1, MAX_ROUNDS);
        range("--connections", connections, 1, Loads.MAX_SHOPPERS);
        range("--sign-in", signInPercent, 0, 100);
        range("--pay", payPercent, 0, 100);
        range("--walk-away", walkAwayPercent, 0, 100);
        boolean inTurns = scenario.takesTurns();
        onlyIf(inTurns, "--rounds", rounds, "to shopping, purchase and browse");
        onlyIf(inTurns, "--connections", connections, "to shopping, purchase and browse");
        onlyIf(!inTurns, "--captcha", captcha, "to flash-crowd, bots and capacity");
        onlyIf(scenario == Scenario.FLASH_CROWD, "--sign-in", signInPercent, "to flash-crowd");
        onlyIf(!inTurns && scenario != Scenario.BOTS, "--pay", payPercent, "to flash-crowd and capacity");
        onlyIf(scenario != Scenario.CAPACITY, "--shoppers", shoppers, "outside capacity, which takes --start-rate");
        onlyIf(scenario != Scenario.CAPACITY, "--arrival", arrival, "outside capacity, whose arrivals are steady");
        onlyIf(arrival != Arrival.AT_ONCE, "--duration", seconds, "to a crowd that does not come at once");
    }

    Load over(Load usual) {
        int crowd = requireNonNullElse(shoppers, usual.shoppers());
        Arrival spread = seconds != null && usual.arrival() == Arrival.AT_ONCE ? Arrival.STEADY : usual.arrival();
        return new Load(
                usual.scenario(),
                crowd,
                requireNonNullElse(stock, usual.stock()),
                requireNonNullElse(rounds, usual.rounds()),
                usual.scenario().takesTurns()
                        ? Math.min(crowd, requireNonNullElse(connections, usual.connections()))
                        : crowd,
                requireNonNullElse(arrival, spread),
                requireNonNullElse(seconds, usual.seconds()),
                requireNonNullElse(captcha, usual.captcha()),
                requireNonNullElse(signInPercent, usual.signInPercent()),
                requireNonNullElse(payPercent, usual.payPercent()),
                requireNonNullElse(walkAwayPercent, usual.walkAwayPercent()));
    }
}
