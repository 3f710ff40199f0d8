package io.seckill.server.node;

import static java.util.Objects.requireNonNull;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import io.seckill.model.Json;
import io.seckill.server.auth.AuthVerticle;
import io.seckill.server.auth.Cookies;
import io.seckill.server.defence.Defences;
import io.seckill.server.ledger.Pulse;
import io.seckill.server.live.LiveVerticle;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.path.PathVerticle;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.seckill.server.staff.ChangeLog;
import io.seckill.server.staff.Repeats;
import io.seckill.server.warmup.WarmUp;
import io.seckill.server.web.Door;
import io.seckill.server.web.Listeners;
import io.seckill.server.web.Load;
import io.seckill.server.web.OpenApi;
import io.seckill.server.web.Route;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.dns.AddressResolverOptions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One running server: the whole system on one page. It keeps no state of its own, so any number can share the same services.
 * The fields that are not private are those that the tests look into.
 */
public final class Node implements AutoCloseable {
    /** A cold JVM on a busy machine can miss the deadline of its first call to a service that is well. */
    private static final int START_ATTEMPTS = 3;

    final Services services;
    final StockParts stock;
    final AuthVerticle auth;
    final PathVerticle paths;
    final Door door;

    private volatile @Nullable Listeners listeners;

    /** Returns once the node is ready to sell. It serves the extra routes beside its own. */
    public static Node start(Settings settings, Route... extra) {
        widenScheduler();
        migrate(settings.mysql());
        for (int attempt = 1; ; attempt++) {
            Vertx vertx = Vertx.vertx(vertxOptions());
            try {
                return new Node(new Services(vertx, settings), List.of(extra));
            } catch (RuntimeException e) {
                vertx.close().await();
                if (!(e instanceof Outage) || attempt == START_ATTEMPTS) {
                    throw e instanceof Outage || e instanceof Listeners.CannotListen
                            ? new StartException(requireNonNull(e.getMessage()), e)
                            : e;
                }
            }
        }
    }

    private Node(Services s, List<Route> extra) {
        services = s;
        PublicUrl publicUrl = new PublicUrl(s.settings, s.revisions, this::port);
        NoticeParts notices = new NoticeParts(s, publicUrl);
        stock = new StockParts(s);
        notices.extendHolds(stock);
        AccountParts accounts = new AccountParts(s, publicUrl, notices);
        auth = accounts.auth;
        PaymentParts payments = new PaymentParts(s, publicUrl, stock, accounts);
        PurchaseParts purchases = new PurchaseParts(s, stock, auth, payments);
        paths = purchases.paths;
        CatalogParts.add(s);
        StorefrontParts.add(s, publicUrl, stock, accounts, notices);
        DeliveryParts.add(s, stock, accounts, payments);

        BackupParts backups = new BackupParts(s, publicUrl, stock, payments);
        ChangeLog changeLog = new ChangeLog(s.database, s.clock, s.office);
        s.routes.add(changeLog.route());
        LiveVerticle live = s.deploy(new LiveVerticle(
                s.vertx,
                s.settings,
                s.mysql,
                s.redis,
                s.clock,
                s.revisions,
                stock.offers,
                stock.stock,
                purchases.worker,
                Json.name(s.role),
                accounts.admission,
                s.inbox,
                s.troubles));
        live.addTo(s.routes, s.database);
        PreflightParts.add(s, publicUrl, stock, accounts, payments, notices, live);
        s.routes.add(OpenApi.route(s.routes));
        extra.forEach(s.routes::add);

        // The door, and the web verticles before it all.
        s.routes.all().stream().filter(Route::aboutSale).forEach(stock.offers::awaitSale);
        Load load = new Load();
        Defences defences = new Defences(
                s.database, s.clock, s.revisions, s.office, s.inbox, s.routes, load, stock.offers::hasOwnCrowd);
        changeLog.record(s.routes);
        Repeats repeats = new Repeats(s.settings, s.database, s.clock, s.office);
        repeats.guard(s.routes);
        door = new Door(
                backups.after(defences.guards(Cookies::refuseCrossSite, accounts.admission)),
                List.of(
                        changeLog::noteOutcome,
                        repeats::noteOutcome,
                        auth.passwords()::noteAnswer,
                        live.counter(),
                        defences::labelAnswer),
                load);
        WarmUp warmUp = new WarmUp(
                s.settings,
                s.clock,
                stock.rehearsals,
                stock.offers,
                auth.tokens(),
                paths.paths(),
                this::listenOnLoopback);
        s.standby.onceOver(() -> Futures.aside(() -> {
            warmUp.runNowAndBeforeSales(s.office, s.database);
            return true;
        }));
        listeners = Listeners.open(s.vertx, s.settings, s.routes, door, s.inbox, s.office);
        if (s.role != NodeRole.WORKER) {
            s.standby.onceOver(() -> new Pulse(stock.keeper.ledger(s.mysql.database(1)), s.troubles).start(s.office));
        }
    }

    Listeners listenOnLoopback() {
        return Listeners.onLoopback(services.vertx, services.settings, services.routes, door, services.inbox);
    }

    /** It has no effect once a virtual thread has run. */
    public static void widenScheduler() {
        // Virtual threads are not time-sliced: with a carrier for each core, two exports would stop the order worker.
        System.getProperties()
                .putIfAbsent("jdk.virtualThreadScheduler.parallelism", Integer.toString(Services.CORES + 4));
    }

    private static VertxOptions vertxOptions() {
        return new VertxOptions()
                // Verticles get event loops in turn. With enough to go round, none waits behind a web verticle's crowd.
                .setEventLoopPoolSize(2 * Services.CORES + 16)
                .setPreferNativeTransport(true)
                // After a failover, a service's name must soon lead to its new place.
                .setAddressResolverOptions(new AddressResolverOptions()
                        .setCacheMaxTimeToLive(1)
                        .setHostsRefreshPeriod(1)
                        .setHostsRefreshPeriodUnit(TimeUnit.SECONDS));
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

    /** For what runs beside the node and reports through its health. */
    public Troubles troubles() {
        return services.troubles;
    }

    public int port() {
        Listeners open = listeners;
        return open == null ? services.settings.port() : open.port();
    }

    /** For a demo: sees to it that this number signs in with this password, whatever the sign-up mode. */
    public void provideShopper(String phone, String password) {
        auth.shoppers().provide(phone, password);
    }

    /** Stops listening, lets the requests in hand finish, and then stops the rest. */
    @Override
    public void close() {
        requireNonNull(listeners).close();
        services.close();
    }
}
