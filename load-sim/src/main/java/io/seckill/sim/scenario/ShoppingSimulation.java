package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.seckill.model.simulation.Scenario;

/** Shoppers read the sale, buy and ask for their result: all the calls in which the pipelines differ, and no other. */
public final class ShoppingSimulation extends CrowdSimulation {
    public ShoppingSimulation() {
        super(Scenario.SHOPPING);
        send(steps.takeTurns(
                scenario("shopping"), steps.eachRound(steps.readSale()).exec(steps.buy(), steps.awaitResult())));
    }
}
