package io.seckill.server.node;

import io.seckill.model.sale.Pipeline;
import io.seckill.server.draw.DrawRoutes;
import io.seckill.server.draw.Draws;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.order.BuyRoute;
import io.seckill.server.order.DirectPurchases;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderRoutes;
import io.seckill.server.order.OrderViews;
import io.seckill.server.order.Results;
import io.seckill.server.path.Paths;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Settings;
import io.seckill.server.queue.Broker;
import io.seckill.server.queue.Lane;
import io.seckill.server.queue.OrderWorker;
import io.seckill.server.queue.Relay;
import io.seckill.server.rehearsal.RehearsalRoutes;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.sale.Controls;
import io.seckill.server.sale.Endings;
import io.seckill.server.sale.Offers;
import io.seckill.server.sale.SaleAdminRoutes;
import io.seckill.server.sale.ShopRoutes;
import io.seckill.server.sale.Timekeeper;
import io.seckill.server.stock.Auditor;
import io.seckill.server.stock.ChangeFeed;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.Gates;
import io.seckill.server.stock.Reconciler;
import io.seckill.server.stock.Resender;
import io.seckill.server.stock.Reserver;
import io.seckill.server.stock.Settler;
import io.seckill.server.stock.StockViews;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Door;
import io.seckill.server.web.OpenApi;
import io.seckill.server.web.Routes;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The parts that selling needs, on which the other features build. */
public record Core(
        Platform platform,
        NodeRole role,
        Routes routes,
        Door door,
        Tokens tokens,
        Paths paths,
        Ledger ledger,
        Gates gates,
        GateKeeper keeper,
        StockViews stock,
        Offers offers,
        Auditor auditor,
        Results results,
        Holds holds,
        OrderViews orderViews,
        Rehearsals rehearsals,
        Relay relay,
        @Nullable OrderWorker worker) {

    /** The worker's, the rebuilds' and the lookups' own, so that no report or export can starve a purchase. */
    private static final int ORDER_CONNECTIONS = 8;

    static Core build(Platform platform) {
        Settings settings = platform.settings();
        NodeRole role = settings.choice("SECKILL_ROLE", NodeRole.ALL);
        Database orders = platform.own(new Database(settings.mysql(), "mysql-orders", ORDER_CONNECTIONS));
        Gates gates = new Gates(platform.redis());
        ChangeFeed feed = new ChangeFeed(orders, gates);
        Ledger ledger = new Ledger(platform, platform.database(), feed::feed);
        Settler settler = new Settler(new Ledger(platform, orders, feed::feed), gates, feed);
        GateKeeper keeper = new GateKeeper(platform, orders, gates, settler, feed);
        Broker broker = new Broker(settings);
        Relay relay = platform.own(new Relay(broker, Lane.BATCHED));
        Relay singleRelay = platform.own(new Relay(broker, Lane.SINGLE));
        StockViews stock = new StockViews(
                platform,
                gates,
                keeper,
                new Resender(platform, gates, () -> relay.connected() && platform.ledgerReachable(), relay::offer));
        Controls controls = new Controls(platform, ledger, keeper);
        Core core = new Core(
                platform,
                role,
                new Routes(),
                new Door(),
                new Tokens(platform),
                new Paths(platform),
                ledger,
                gates,
                keeper,
                stock,
                new Offers(platform, orders, stock),
                new Auditor(platform.database(), gates),
                new Results(platform, orders, gates, settler),
                new Holds(platform, ledger),
                new OrderViews(),
                new Rehearsals(platform, ledger, controls, keeper),
                relay,
                role.works() ? platform.own(new OrderWorker(broker, Lane.BATCHED, settler)) : null);
        core.addRoutes(
                controls,
                new Reserver(
                        platform,
                        gates,
                        keeper,
                        (sale, entry) -> (sale.pipeline() == Pipeline.QUEUED ? singleRelay : relay).offer(entry)));
        keeper.start();
        stock.start();
        if (role.works()) {
            platform.own(new OrderWorker(broker, Lane.SINGLE, settler));
            core.startSweeps();
        }
        return core;
    }

    private void addRoutes(Controls controls, Reserver reserver) {
        door.authenticateWith(
                call -> tokens.check(Tokens.bearer(call), call.route().access().forStaff()));
        routes.add(new BuyRoute(offers, paths, reserver, new DirectPurchases(platform, ledger), results).route());
        routes.add(OpenApi.route(routes));
        new ShopRoutes(platform, offers).addTo(routes);
        new OrderRoutes(platform, offers, results, holds, orderViews).addTo(routes);
        new SaleAdminRoutes(platform, ledger, controls, new Endings(platform, ledger, keeper), auditor).addTo(routes);
        new DrawRoutes(platform, offers, new Draws(platform.database(), ledger)).addTo(routes);
        new RehearsalRoutes(rehearsals, tokens, paths).addTo(routes);
    }

    private void startSweeps() {
        Endings endings = new Endings(platform, ledger, keeper);
        platform.every("hold-expiry", Duration.ofMillis(200), holds::expireDue);
        platform.every("sale-timer", Duration.ofMillis(250), new Timekeeper(platform, ledger, keeper, endings)::tick);
        platform.every("waitlist-closer", Duration.ofMillis(500), endings::closeDueWaitlists);
        platform.every("draws", Duration.ofMillis(250), new Draws(platform.database(), ledger)::drawDue);
        platform.every("reconciler", Duration.ofSeconds(1), new Reconciler(platform, gates, keeper, stock)::round);
        platform.every("rehearsal-sweep", Duration.ofSeconds(2), rehearsals::sweep);
    }
}
