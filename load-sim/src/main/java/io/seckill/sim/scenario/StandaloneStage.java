package io.seckill.sim.scenario;

import io.seckill.model.Json;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.admin.Address;
import io.seckill.sim.admin.Books;
import io.seckill.sim.admin.SimulationException;
import io.seckill.sim.admin.Stop;
import io.seckill.sim.admin.Target;
import io.seckill.sim.crowd.Assignment;
import io.seckill.sim.crowd.Crowd;
import io.seckill.sim.crowd.Loads;
import io.seckill.sim.crowd.Reading;
import io.seckill.sim.crowd.Stage;
import java.nio.file.Path;

/** The stage of a simulation that {@code mvn gatling:test} started. System properties choose its server and crowd. */
final class StandaloneStage implements Stage {
    private final Target target;
    private final Rehearsal rehearsal;
    private final Crowd crowd;

    StandaloneStage(Scenario scenario) {
        Load usual = Loads.usual(scenario);
        Load load = usual.resized(
                Integer.getInteger("seckill.shoppers", usual.shoppers()),
                Integer.getInteger("seckill.stock", usual.stock()));
        Pipeline pipeline = Json.constant(Pipeline.class, System.getProperty("seckill.pipeline", "batched"));
        Path home = Path.of(System.getProperty("seckill.home", ".seckill"));
        target = new Target(
                Address.of(System.getProperty("seckill.url"), home, System.getenv()),
                Boolean.getBoolean("seckill.force"),
                System.err::println);
        Runtime.getRuntime().addShutdownHook(new Thread(target::close));
        rehearsal = target.open(new NewRehearsal(load.stock(), load.shoppers(), pipeline, load.captcha(), null, 1));
        crowd = new Crowd(
                new Assignment(target.server(), target.server(), rehearsal, Allocation.FIRST_COME, load, 0, 1, true),
                target::token);
    }

    @Override
    public Crowd crowd() {
        return crowd;
    }

    @Override
    public void before() {
        crowd.start();
    }

    @Override
    public void after() {
        Reading all = crowd.meter().read(true);
        Books.awaitOrders(target, rehearsal, all.won(), new Stop());
        Books books = Books.check(target, rehearsal, new Books.Told(all.won(), all.soldOut() > 0));
        if (!books.problems().isEmpty()) {
            throw new SimulationException("The audit failed: " + String.join("; ", books.problems()));
        }
        System.out.println("The books balance: " + all.won() + " orders, nothing oversold, nothing lost.");
    }
}
