package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.seckill.model.simulation.Scenario;

/** The buy call alone, with paths that were issued beforehand. */
public final class PurchaseSimulation extends CrowdSimulation {
    public PurchaseSimulation() {
        super(Scenario.PURCHASE);
        send(steps.takeTurns(scenario("purchase"), steps.eachRound(steps.buy())));
    }
}
