package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.doIf;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.seckill.sim.scenario.Steps.shopper;

import io.seckill.model.simulation.Scenario;
import io.seckill.sim.crowd.Assignment;
import io.seckill.sim.crowd.Shopper;

/** Shoppers gather on the sale's page, each on a connection of their own, and rush it at the opening. */
public final class FlashCrowdSimulation extends CrowdSimulation {
    public FlashCrowdSimulation() {
        super(Scenario.FLASH_CROWD);
        send(scenario("flash crowd")
                .exec(
                        steps.becomeShopper(),
                        steps.loadPage(),
                        doIf(shopper(Shopper::signsInLate)).then(steps.signIn()),
                        steps.awaitTurn(1),
                        steps.journey())
                .injectOpen(rampUsers(crowd.size()).during(Assignment.gathering(crowd.load()))));
    }
}
