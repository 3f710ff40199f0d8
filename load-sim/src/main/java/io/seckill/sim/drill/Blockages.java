package io.seckill.sim.drill;

import io.seckill.db.local.LocalServices;
import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.live.Health;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleState;
import io.seckill.sim.harness.HarnessFailure;
import io.vertx.core.json.JsonArray;
import io.vertx.redis.client.Command;
import java.util.function.Predicate;

/** The faults in which a service stays up and answers, but takes no writes. Each also checks what must hold meanwhile. */
final class Blockages {
    private static final int LASTS_MILLIS = 3000;

    private Blockages() {}

    static void switchOverMysql(Round round) throws Exception {
        LocalServices services = round.stage().services();
        services.setMysqlReadOnly(true);
        awaitEveryNode(round, "/health/ready", Blockages::listsMysql, "did not list a read-only MySQL as down");
        Thread.sleep(LASTS_MILLIS);
        services.setMysqlReadOnly(false);
        round.expectSelling();
        awaitEveryNode(
                round,
                "/health/ready",
                health -> health.status() == 200 && !listsMysql(health),
                "did not find MySQL writable again");
    }

    private static boolean listsMysql(Wire.Reply health) {
        return health.body().getJsonArray("down", JsonArray.of()).contains(Json.name(Health.Service.MYSQL));
    }

    static void fillRedis(Round round) throws Exception {
        round.stage().askRedis(Command.CONFIG, "SET", "maxmemory", "1");
        AdminClient staff = Round.signIn(round.stage());
        steer(round, staff, SaleAction.PAUSE, SaleState.PAUSED);
        round.pause();
        steer(round, staff, SaleAction.RESUME, SaleState.OPEN);
        round.pause();
        round.stage().askRedis(Command.CONFIG, "SET", "maxmemory", "0");
        round.expectSelling();
    }

    /** Staff are told of a success only once the gate has the change. */
    private static void steer(Round round, AdminClient staff, SaleAction action, SaleState expected) throws Exception {
        Round.Lot lot = round.plenty();
        staff.sales().act(lot.id(), action);
        String terms = round.stage().askRedis(Command.HGET, lot.gateKey(), "terms:" + Long.toHexString(lot.number()));
        if (terms.startsWith("paused") != (expected == SaleState.PAUSED)) {
            throw new HarnessFailure("With Redis full, " + Json.name(action) + " succeeded but the gate has: " + terms);
        }
        awaitEveryNode(
                round,
                "/api/sales/" + lot.id(),
                sale -> Json.name(expected).equals(sale.body().getValue("state")),
                "did not show the sale as " + Json.name(expected));
    }

    static void alarmRabbitMq(Round round) throws Exception {
        LocalServices services = round.stage().services();
        services.setRabbitMqAlarm(true);
        round.pause();
        round.awaitSelling();
        services.setRabbitMqAlarm(false);
        round.expectSelling();
    }

    private static void awaitEveryNode(Round round, String path, Predicate<Wire.Reply> wanted, String otherwise)
            throws InterruptedException {
        try (Wire wire = new Wire(round.stage())) {
            for (int index = 0; index < Stage.API_NODES; index++) {
                int node = index;
                Round.await(() -> wanted.test(wire.get(node, path)), "Node " + node + " " + otherwise);
            }
        }
    }
}
