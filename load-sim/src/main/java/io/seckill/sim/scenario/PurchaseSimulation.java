package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.seckill.model.simulation.Scenario;

/** The buy call alone, with paths that were issued beforehand. */
public final class PurchaseSimulation extends CrowdSimulation {
    public PurchaseSimulation() {
        super(Scenario.PURCHASE);
        send(scenario("purchase").exec(steps.takeTurns(steps.buy())).injectOpen(atOnceUsers(crowd.connections())));
    }
}
