package io.seckill.server.node;

import static java.util.Objects.requireNonNull;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.server.auth.AuthVerticle;
import io.seckill.server.auth.Cookies;
import io.seckill.server.auth.RehearsalSessions;
import io.seckill.server.auth.Shoppers;
import io.seckill.server.captcha.CaptchaVerticle;
import io.seckill.server.catalog.ImportRoute;
import io.seckill.server.catalog.Pictures;
import io.seckill.server.catalog.ProductRoutes;
import io.seckill.server.catalog.Products;
import io.seckill.server.defence.Defences;
import io.seckill.server.delivery.DeliveryRoutes;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.democheckout.DemoCheckout;
import io.seckill.server.draw.DrawRoutes;
import io.seckill.server.draw.Draws;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.Pulse;
import io.seckill.server.live.LiveVerticle;
import io.seckill.server.order.Broker;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderRoutes;
import io.seckill.server.order.OrderViews;
import io.seckill.server.order.OrderWorkerVerticle;
import io.seckill.server.order.Sweeps;
import io.seckill.server.path.PathVerticle;
import io.seckill.server.payment.Checkout;
import io.seckill.server.payment.CheckoutRoutes;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRoutes;
import io.seckill.server.payment.PaymentVerticle;
import io.seckill.server.payment.PublicUrl;
import io.seckill.server.payment.Quotes;
import io.seckill.server.payment.Refunds;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Namespace;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.seckill.server.purchase.DirectPurchases;
import io.seckill.server.purchase.PurchaseFlow;
import io.seckill.server.rehearsal.RehearsalRoutes;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.report.ReportRoutes;
import io.seckill.server.sale.Controls;
import io.seckill.server.sale.Endings;
import io.seckill.server.sale.Offers;
import io.seckill.server.sale.SaleAdminRoutes;
import io.seckill.server.sale.ShopRoutes;
import io.seckill.server.staff.AdminPassword;
import io.seckill.server.staff.ApiKeys;
import io.seckill.server.staff.ChangeLog;
import io.seckill.server.staff.Repeats;
import io.seckill.server.staff.StaffRoutes;
import io.seckill.server.staff.StaffSessionRoutes;
import io.seckill.server.stock.Auditor;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.Reconciler;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.storefront.Pages;
import io.seckill.server.storefront.PlaceRoutes;
import io.seckill.server.storefront.ShopInfo;
import io.seckill.server.token.Secrets;
import io.seckill.server.warmup.WarmUp;
import io.seckill.server.web.Admission;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Door;
import io.seckill.server.web.Listeners;
import io.seckill.server.web.Load;
import io.seckill.server.web.OpenApi;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.seckill.server.webhook.Sender;
import io.seckill.server.webhook.Targets;
import io.seckill.server.webhook.WebhookRoutes;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.dns.AddressResolverOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One running server: the whole system on one page. It keeps no state of its own, so any number can share the same services.
 * The fields that are not private are those that the tests look into.
 */
public final class Node implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int SHARED_CONNECTIONS = 12;
    private static final int MAX_WAITING_CALLS = 4096;

    /** A cold JVM on a busy machine can miss the deadline of its first call to a service that is well. */
    private static final int START_ATTEMPTS = 3;

    final Vertx vertx;
    final Settings settings;
    final Clock clock = new Clock();
    final Routes routes = new Routes();
    final Database database;
    final Revisions revisions;
    final StockVerticle stock;
    final GateKeeper keeper;
    final Ledger ledger;
    final Offers offers;
    final AuthVerticle auth;
    final PathVerticle paths;
    final Door door;
    final Troubles troubles = new Troubles();
    /** The admin API and the shoppers' slower calls: straight code on virtual threads, on the shared connections. */
    final Desk office = new Desk(troubles);

    private final Inbox inbox = office.inbox(SHARED_CONNECTIONS, MAX_WAITING_CALLS);
    private final Deque<String> deployments = new ArrayDeque<>();
    private volatile @Nullable Listeners listeners;

    /** Returns once the node is ready to sell. It serves the extra routes beside its own. */
    public static Node start(Settings settings, Route... extra) {
        migrate(settings.mysql());
        for (int attempt = 1; ; attempt++) {
            Vertx vertx = Vertx.vertx(vertxOptions());
            try {
                return new Node(vertx, settings, List.of(extra));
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

    private Node(Vertx vertx, Settings given, List<Route> extra) {
        this.vertx = vertx;
        NodeRole role = given.choice("SECKILL_ROLE", NodeRole.ALL);

        // The three services.
        MySql mysql = new MySql(vertx, given, troubles);
        database = mysql.database(SHARED_CONNECTIONS);
        MySql.verify(database);
        Namespace namespace = Namespace.of(database);
        settings = namespace.settle(given);
        RedisServer redis = new RedisServer(vertx, settings);
        Broker broker = new Broker(vertx, settings);
        redis.verify();
        namespace.claim(redis);
        deployments.push(vertx.deployVerticle(
                        () -> new DeskVerticle(office), DeskVerticle.options().setInstances(CORES))
                .await());
        revisions = deploy(new Revisions(mysql, database, clock, troubles));

        // The stock: the gates, the books, and this node's copy of the sales.
        stock = deploy(new StockVerticle(settings, redis, clock, troubles));
        keeper = deploy(new GateKeeper(mysql, clock, revisions, stock, troubles));
        ledger = keeper.ledger(database);
        offers = new Offers(clock, revisions, stock.views(), office, troubles);
        Controls controls = new Controls(clock, ledger, keeper);
        Endings endings = new Endings(ledger, keeper);
        Draws draws = new Draws(database, ledger);
        Rehearsals rehearsals = new Rehearsals(database, clock, ledger, controls, keeper);

        // A purchase passes these, in this order.
        auth = deploy(new AuthVerticle(vertx, settings, mysql, redis, clock, revisions, troubles));
        CaptchaVerticle captchas = deploy(new CaptchaVerticle(settings, redis, clock, Secrets.RANDOM));
        paths = deploy(new PathVerticle(settings, clock, captchas));
        Sweeps sweeps = new Sweeps(
                clock,
                endings,
                keeper,
                draws,
                new Reconciler(database, stock.gates(), keeper, stock.views()),
                rehearsals);
        OrderWorkerVerticle worker = new OrderWorkerVerticle(
                mysql, broker, stock, keeper, revisions, role.works() ? sweeps : null, troubles);
        PublicUrl publicUrl = new PublicUrl(settings, revisions, this::port);
        Checkout checkout = new Checkout(settings, revisions, publicUrl);
        OrderViews views = new OrderViews(checkout::link);
        DirectPurchases direct = new DirectPurchases(database, clock, ledger, stock.views(), office);
        new PurchaseFlow(clock, offers, captchas, paths, stock, direct, worker, views).addTo(routes);
        deploy(worker);

        // Everything around it.
        auth.addTo(routes);
        routes.add(new RehearsalSessions(clock, offers, auth.tokens(), auth.passwords()).route());
        new ShopRoutes(database, inbox, clock, offers).addTo(routes);
        new OrderRoutes(database, inbox, offers, worker.results(), new Holds(ledger), views).addTo(routes);
        new SaleAdminRoutes(database, clock, ledger, controls, endings, new Auditor(database, stock.gates()))
                .addTo(routes);
        new DrawRoutes(office, offers, draws).addTo(routes);
        new RehearsalRoutes(rehearsals, auth.tokens(), paths.paths()).addTo(routes);
        addCatalog();
        new PlaceRoutes(auth.shoppers().phones().stated(), publicUrl.stated()).addTo(routes);
        addMoney(mysql, checkout, publicUrl);
        addWebhooks(mysql, role);
        Admission admission = addStaff();
        ChangeLog changeLog = new ChangeLog(database, clock, office);
        routes.add(changeLog.route());
        LiveVerticle live = deploy(new LiveVerticle(
                vertx,
                settings,
                mysql,
                redis,
                clock,
                revisions,
                offers,
                stock,
                worker,
                Json.name(role),
                admission,
                inbox,
                troubles));
        live.addTo(routes, database);
        routes.add(OpenApi.route(routes));
        extra.forEach(routes::add);

        // The door, and the web verticles before it all.
        routes.all().stream().filter(Route::aboutSale).forEach(offers::awaitSale);
        Load load = new Load();
        Defences defences = new Defences(database, clock, revisions, office, inbox, routes, load, offers::hasOwnCrowd);
        changeLog.record(routes);
        Repeats repeats = new Repeats(settings, database, clock, office);
        repeats.guard(routes);
        door = new Door(
                defences.guards(Cookies::refuseCrossSite, admission),
                List.of(
                        changeLog::noteOutcome,
                        repeats::noteOutcome,
                        auth.passwords()::noteAnswer,
                        live.counter(),
                        defences::labelAnswer),
                load);
        new WarmUp(settings, clock, rehearsals, offers, auth.tokens(), paths.paths(), this::listenOnLoopback)
                .runNowAndBeforeSales(office);
        listeners = Listeners.open(vertx, settings, routes, door, inbox, office);
        if (role != NodeRole.WORKER) {
            new Pulse(keeper.ledger(mysql.database(1)), troubles).start(office);
        }
    }

    private void addCatalog() {
        Products products = new Products(database, clock, revisions);
        new ProductRoutes(products).addTo(routes);
        new Pictures(database, products, office).addTo(routes);
        routes.add(new ImportRoute(database, clock, revisions, office).route());
        new ShopInfo(database, clock, revisions, office).addTo(routes);
        Pages.addTo(routes);
    }

    private void addMoney(MySql mysql, Checkout checkout, PublicUrl publicUrl) {
        Holds holds = new Holds(ledger);
        Shoppers shoppers = auth.shoppers();
        Outboxes outboxes = new Outboxes(database, clock, stock.gates());
        PaymentVerticle payments = deploy(new PaymentVerticle(mysql, keeper, ledger, outboxes, troubles));
        new PaymentRoutes(payments, new Refunds(database, ledger)).addTo(routes);
        new CheckoutRoutes(inbox, checkout, new Quotes(database, clock, ledger, checkout), payments).addTo(routes);
        checkout.demoSecret()
                .ifPresent(secret ->
                        new DemoCheckout(vertx, Checkout.DEMO_PATH, publicUrl::fromWithin, secret).addTo(routes));
        new DeliveryRoutes(
                        new Details(database),
                        new Shipping(database, clock),
                        new Eraser(database, revisions, holds, shoppers::erase))
                .addTo(routes);
        new ReportRoutes(
                        database,
                        outboxes,
                        holds,
                        phone -> shoppers.findByPhone(phone).orElse(Ids.NONE))
                .addTo(routes);
    }

    private void addWebhooks(MySql mysql, NodeRole role) {
        Targets targets = Targets.from(settings);
        new WebhookRoutes(database, clock, revisions, targets).addTo(routes);
        if (role.works()) {
            deploy(new Sender(vertx, mysql, clock, revisions, targets, troubles));
        }
    }

    private Admission addStaff() {
        AdminPassword.createFirstOwner(database, settings);
        ApiKeys keys = new ApiKeys(database, clock, revisions);
        keys.addTo(routes);
        new StaffSessionRoutes(database, inbox, revisions, auth).addTo(routes);
        new StaffRoutes(database, inbox, revisions, auth.staffPasswords()).addTo(routes);
        return new Admission(call -> {
            Caller key = keys.identify(call);
            return key != null ? key : auth.identify(call);
        });
    }

    Listeners listenOnLoopback() {
        return Listeners.onLoopback(vertx, settings, routes, door, inbox);
    }

    private <V extends VerticleBase> V deploy(V verticle) {
        DeploymentOptions options = verticle instanceof DeskVerticle ? DeskVerticle.options() : new DeploymentOptions();
        deployments.push(vertx.deployVerticle(verticle, options).await());
        return verticle;
    }

    private static VertxOptions vertxOptions() {
        // Virtual threads are not time-sliced: with a carrier for each core, two exports would stop the order worker.
        System.getProperties().putIfAbsent("jdk.virtualThreadScheduler.parallelism", Integer.toString(CORES + 4));
        return new VertxOptions()
                // Verticles get event loops in turn. With enough to go round, none waits behind a web verticle's crowd.
                .setEventLoopPoolSize(2 * CORES + 16)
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

    public int port() {
        Listeners open = listeners;
        return open == null ? settings.port() : open.port();
    }

    /** For a demo: sees to it that this number signs in with this password, whatever the sign-up mode. */
    public void provideShopper(String phone, String password) {
        auth.shoppers().provide(phone, password);
    }

    /** Stops listening, lets the requests in hand finish, and then stops the rest. */
    @Override
    public void close() {
        requireNonNull(listeners).close();
        deployments.forEach(deployment -> vertx.undeploy(deployment).await());
        vertx.close().await();
    }
}
