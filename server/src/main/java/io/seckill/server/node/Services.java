package io.seckill.server.node;

import io.seckill.server.order.Broker;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Namespace;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.ShopZone;
import io.seckill.server.platform.Standby;
import io.seckill.server.platform.Troubles;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Routes;
import io.seckill.server.zone.Zones;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What the node's parts are built from. Only this package sees it: a feature's class is handed just what it uses. */
final class Services {
    static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int SHARED_CONNECTIONS = 12;
    private static final int MAX_WAITING_CALLS = 4096;

    final Vertx vertx;
    final Settings settings;
    final NodeRole role;
    final Clock clock = new Clock();
    final Routes routes = new Routes();
    final Troubles troubles = new Troubles();
    final MySql mysql;
    final Database database;
    final RedisServer redis;
    final Broker broker;
    final Revisions revisions;
    final ShopZone zone;
    final Vault vault;
    final Standby standby;
    final Zones deliveryZones;
    /** The admin API and the shoppers' slower calls: straight code on virtual threads, on the shared connections. */
    final Desk office = new Desk(troubles);

    final Inbox inbox = office.inbox(SHARED_CONNECTIONS, MAX_WAITING_CALLS);
    private final Deque<Runnable> undeployments = new ConcurrentLinkedDeque<>();

    Services(Vertx vertx, Settings given) {
        this.vertx = vertx;
        role = given.choice("SECKILL_ROLE", NodeRole.ALL);
        mysql = new MySql(vertx, given, troubles);
        database = mysql.database(SHARED_CONNECTIONS);
        MySql.verify(database);
        Namespace namespace = Namespace.of(database);
        settings = namespace.settle(given);
        redis = new RedisServer(vertx, settings);
        broker = new Broker(vertx, settings);
        redis.verify();
        namespace.claim(redis);
        String offices = vertx.deployVerticle(
                        () -> new DeskVerticle(office), DeskVerticle.options().setInstances(CORES))
                .await();
        undeployments.push(() -> vertx.undeploy(offices).await());
        revisions = deploy(new Revisions(mysql, database, clock, troubles));
        zone = new ShopZone(settings, revisions);
        vault = new Vault(settings, revisions);
        standby = new Standby(revisions, office);
        deliveryZones = new Zones(revisions);
    }

    <V extends VerticleBase> V deploy(V verticle) {
        DeploymentOptions options = verticle instanceof DeskVerticle ? DeskVerticle.options() : new DeploymentOptions();
        String id = vertx.deployVerticle(verticle, options).await();
        undeployments.push(() -> {
            if (verticle instanceof DeskVerticle desk) {
                desk.stopJobs();
            }
            vertx.undeploy(id).await();
        });
        return verticle;
    }

    /** Stops the verticles, the last one deployed first. */
    void close() {
        undeployments.forEach(Runnable::run);
        vertx.close().await();
    }
}
