package io.seckill.server.node;

import static java.util.Objects.requireNonNull;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import io.seckill.model.Ids;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Settings;
import io.seckill.server.staff.ChangeLog;
import io.seckill.server.warmup.WarmUp;
import io.seckill.server.web.Access;
import io.seckill.server.web.HttpVerticle;
import io.seckill.server.web.Listeners;
import io.vertx.core.Vertx;

/** One running server. It keeps no state of its own, so any number can share the same services. */
public final class Node implements AutoCloseable {
    private final Vertx vertx;
    private final Core core;
    private final Listeners listeners;

    private Node(Vertx vertx, Core core, Listeners listeners) {
        this.vertx = vertx;
        this.core = core;
        this.listeners = listeners;
        core.platform().listeningOn(listeners.port());
    }

    /** Returns once the node is ready to sell. */
    public static Node start(Settings settings) {
        migrate(settings.mysql());
        Vertx vertx = Vertx.vertx(HttpVerticle.vertxOptions());
        Platform platform = null;
        try {
            platform = new Platform(settings, vertx);
            Core core = Core.build(platform);
            ChangeLog changeLog = new ChangeLog(platform, core.door());
            core.routes().add(changeLog.route());
            AccountWiring.install(core);
            CatalogWiring.install(core);
            MoneyWiring.install(core);
            LiveWiring.install(core);
            StorefrontWiring.install(core);
            awaitNewSales(core);
            DefenceWiring.install(core);
            changeLog.record(core.routes());
            warmUp(core);
            return new Node(vertx, core, new Listeners(platform, core.routes(), core.door()));
        } catch (RuntimeException e) {
            if (platform != null) {
                platform.close();
            }
            vertx.close().await();
            throw e instanceof Outage || e instanceof Listeners.CannotListen
                    ? new StartException(requireNonNull(e.getMessage()), e)
                    : e;
        }
    }

    /** A shopper may have won through another node in a sale so new that this one has yet to hear of it. */
    private static void awaitNewSales(Core core) {
        core.routes().all().stream()
                .filter(route -> route.access() == Access.BUYER && route.path().startsWith("/api/sales/{id}"))
                .forEach(route -> route.deferWhen(
                        call -> call.saleId() != Ids.NONE && core.offers().find(call.saleId()) == null,
                        call -> core.platform().revisions().caughtUp()));
    }

    private static void warmUp(Core core) {
        new WarmUp(
                        core.platform(),
                        core.rehearsals(),
                        core.offers(),
                        core.tokens(),
                        core.paths(),
                        () -> Listeners.onLoopback(core.platform(), core.routes(), core.door()))
                .runNowAndBeforeSales();
    }

    private static void migrate(MysqlUrl url) {
        try {
            Migrations.migrate(url);
        } catch (RuntimeException e) {
            Throwable root = e;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            throw new StartException("Cannot use the database at " + url + ": " + root.getMessage(), e);
        }
    }

    public int port() {
        return listeners.port();
    }

    public Core core() {
        return core;
    }

    /** Stops listening, lets the requests in hand finish, and then stops the rest. */
    @Override
    public void close() {
        listeners.close();
        core.platform().close();
        vertx.close().await();
    }
}
