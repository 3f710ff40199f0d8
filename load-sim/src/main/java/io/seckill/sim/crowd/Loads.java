package io.seckill.sim.crowd;

import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Scenario;

/** The crowds that are sent when no option says otherwise. Each suits two cores shared with the server. */
public final class Loads {
    /** A generator keeps its shoppers in memory, at about half a kilobyte each. */
    public static final int MAX_SHOPPERS = 2_000_000;

    public static final Load DEMO = journeys(Scenario.FLASH_CROWD, 3_000, 1_200, Arrival.SPIKE, 60);

    private static final int SIGN_IN_PERCENT = 1;
    private static final int PAY_PERCENT = 80;

    private Loads() {}

    public static Load usual(Scenario scenario) {
        return switch (scenario) {
            case FLASH_CROWD -> journeys(scenario, 2_000, 200, Arrival.AT_ONCE, 10);
            case SHOPPING -> calls(scenario, 5_000, 600, 3, 128);
            case PURCHASE, BROWSE -> calls(scenario, 5_000, 1_000, 10, 5_000);
            case BOTS -> journeys(scenario, 2_000, 300, Arrival.STEADY, 10);
            case CAPACITY -> journeys(scenario, 400, 200, Arrival.STEADY, 4);
        };
    }

    /** Few enough connections that the slowest pipeline answers in time, and an eighth of the crowd wins. */
    public static Load compared(Scenario scenario) {
        return calls(scenario, 12_000, 1_500, 1, 128);
    }

    /** People need some seconds for a captcha, so a real crowd is not quite at once. */
    public static Load expected(int shoppers, int stock, CaptchaKind captcha) {
        return new Load(
                Scenario.FLASH_CROWD,
                shoppers,
                stock,
                1,
                shoppers,
                Arrival.SPIKE,
                10,
                captcha,
                SIGN_IN_PERCENT,
                PAY_PERCENT,
                0);
    }

    private static Load calls(Scenario scenario, int shoppers, int stock, int rounds, int connections) {
        return new Load(scenario, shoppers, stock, rounds, connections, Arrival.AT_ONCE, 10, CaptchaKind.NONE, 0, 0, 0);
    }

    private static Load journeys(Scenario scenario, int shoppers, int stock, Arrival arrival, int seconds) {
        return new Load(
                scenario,
                shoppers,
                stock,
                1,
                shoppers,
                arrival,
                seconds,
                CaptchaKind.POW,
                scenario == Scenario.FLASH_CROWD ? SIGN_IN_PERCENT : 0,
                scenario == Scenario.BOTS ? 0 : PAY_PERCENT,
                0);
    }
}
