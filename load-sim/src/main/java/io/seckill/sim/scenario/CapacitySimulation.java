package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import io.seckill.model.simulation.Scenario;

/** New shoppers at one steady rate, however slowly they are served. {@code simulate} raises it from run to run. */
public final class CapacitySimulation extends CrowdSimulation {
    public CapacitySimulation() {
        super(Scenario.CAPACITY);
        send(scenario("capacity")
                .exec(steps.becomeShopper(), steps.journey())
                .injectOpen(rampUsers(crowd.size()).during(crowd.load().seconds())));
    }
}
