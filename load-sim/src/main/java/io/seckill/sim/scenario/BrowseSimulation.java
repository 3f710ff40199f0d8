package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.seckill.model.simulation.Scenario;

/** Shoppers reading the sale again and again, as they do before it opens. */
public final class BrowseSimulation extends CrowdSimulation {
    public BrowseSimulation() {
        super(Scenario.BROWSE);
        send(steps.takeTurns(scenario("browse"), steps.eachRound(steps.readSale())));
    }
}
