package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.doSwitch;
import static io.gatling.javaapi.core.CoreDsl.onCase;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.repeat;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.seckill.sim.scenario.Steps.shopper;

import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.ScenarioBuilder;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.crowd.Kind;
import io.seckill.sim.crowd.Shopper;
import java.time.Duration;

/** People who buy once, among scripts that react and click a hundred times as fast, and others that guess paths. */
public final class BotsSimulation extends CrowdSimulation {
    private static final int SPEED = 100;
    private static final int GUESSES = 20;
    private static final Duration BETWEEN_CLICKS = Duration.ofMillis(10);

    public BotsSimulation() {
        super(Scenario.BOTS);
        ChainBuilder person = steps.awaitTurn(1)
                .exec(steps.getPath())
                .doIf(shopper(Shopper::succeeded))
                .then(steps.buy());
        ChainBuilder clicker = steps.awaitTurn(SPEED)
                .exec(steps.getPath())
                .doIf(shopper(Shopper::succeeded))
                .then(repeat(SPEED).on(steps.click(), pause(BETWEEN_CLICKS)));
        ChainBuilder guesser = steps.awaitTurn(SPEED).repeat(GUESSES).on(steps.guess(), pause(BETWEEN_CLICKS));
        ScenarioBuilder rush = scenario("bots")
                .exec(
                        steps.becomeShopper(),
                        doSwitch(shopper(Shopper::kind))
                                .on(
                                        onCase(Kind.PERSON).then(person),
                                        onCase(Kind.CLICKER).then(clicker),
                                        onCase(Kind.GUESSER).then(guesser)));
        send((steps.isFairStart() ? rush.exec(steps.followLine(steps.payIf(Shopper::canPay))) : rush)
                .injectOpen(atOnceUsers(crowd.size())));
    }
}
