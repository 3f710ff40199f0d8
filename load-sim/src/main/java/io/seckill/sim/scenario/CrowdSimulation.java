package io.seckill.sim.scenario;

import static io.gatling.javaapi.http.HttpDsl.http;

import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Simulation;
import io.gatling.javaapi.http.HttpProtocolBuilder;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.crowd.Assignment;
import io.seckill.sim.crowd.Crowd;
import io.seckill.sim.crowd.Stage;
import org.jspecify.annotations.Nullable;

/** A simulation of a rehearsal's shoppers. Started by Gatling's own tools, it opens and audits a rehearsal itself. */
public abstract class CrowdSimulation extends Simulation {
    /** Gatling makes a simulation with no arguments, so its stage has to wait for it here. */
    private static volatile @Nullable Stage provided;

    private final Stage stage;

    protected final Crowd crowd;
    protected final Steps steps;

    protected CrowdSimulation(Scenario scenario) {
        Stage next = provided;
        stage = next != null ? next : new StandaloneStage(scenario);
        crowd = stage.crowd();
        steps = new Steps(crowd);
    }

    /** Readies {@code stage} for the next simulation, and gives the class that Gatling should run on it. */
    public static Class<? extends CrowdSimulation> castOn(Stage stage) {
        provided = stage;
        return switch (stage.crowd().load().scenario()) {
            case FLASH_CROWD -> FlashCrowdSimulation.class;
            case SHOPPING -> ShoppingSimulation.class;
            case PURCHASE -> PurchaseSimulation.class;
            case BROWSE -> BrowseSimulation.class;
            case BOTS -> BotsSimulation.class;
            case CAPACITY -> CapacitySimulation.class;
        };
    }

    protected final void send(PopulationBuilder population) {
        Assignment assignment = crowd.assignment();
        HttpProtocolBuilder protocol = http.baseUrl(assignment.shop().toString())
                .disableWarmUp()
                .disableCaching()
                .disableAutoReferer()
                .disableUrlEncoding()
                .disableFollowRedirect();
        // HTTP/2, as a browser would speak, has no header with which a shopper can hang up.
        setUp(population)
                .protocols(assignment.overHttps() && assignment.keepsConnections() ? protocol.enableHttp2() : protocol);
    }

    @Override
    public final void before() {
        stage.before();
    }

    @Override
    public final void after() {
        stage.after();
    }
}
