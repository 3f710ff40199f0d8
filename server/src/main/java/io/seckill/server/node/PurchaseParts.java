package io.seckill.server.node;

import io.seckill.server.auth.AuthVerticle;
import io.seckill.server.auth.RehearsalSessions;
import io.seckill.server.captcha.CaptchaVerticle;
import io.seckill.server.order.FairStartRoutes;
import io.seckill.server.order.MyOrderRoutes;
import io.seckill.server.order.OrderRoutes;
import io.seckill.server.order.OrderWorkerVerticle;
import io.seckill.server.order.Sweeps;
import io.seckill.server.path.PathVerticle;
import io.seckill.server.purchase.DirectPurchases;
import io.seckill.server.purchase.PurchaseFlow;
import io.seckill.server.rehearsal.RehearsalRoutes;
import io.seckill.server.sale.AccessRoutes;
import io.seckill.server.sale.Doorkeeper;
import io.seckill.server.stock.Reconciler;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.token.Secrets;

/** The verticles that a purchase passes after its token is checked, in that order. */
final class PurchaseParts {
    final PathVerticle paths;
    final OrderWorkerVerticle worker;

    PurchaseParts(Services s, StockParts parts, AuthVerticle auth, PaymentParts payments) {
        CaptchaVerticle captchas = s.deploy(new CaptchaVerticle(s.settings, s.redis, s.clock, Secrets.RANDOM));
        paths = s.deploy(new PathVerticle(s.settings, s.clock, captchas));
        StockVerticle stock = parts.stock;
        Sweeps sweeps = new Sweeps(
                s.clock,
                parts.endings,
                parts.keeper,
                parts.draws,
                new Reconciler(s.database, stock.gates(), parts.keeper, stock.views()),
                parts.rehearsals,
                s.standby);
        worker = new OrderWorkerVerticle(
                s.mysql, s.broker, stock, parts.keeper, s.revisions, s.role.works() ? sweeps : null, s.troubles);
        DirectPurchases direct = new DirectPurchases(s.database, s.clock, parts.ledger, stock.views(), s.office);
        Doorkeeper door = new Doorkeeper(s.database, s.clock, parts.offers, s.office);
        s.routes.add(door.route());
        new AccessRoutes(s.database, parts.ledger, auth.shoppers().phones()::read).addTo(s.routes);
        new PurchaseFlow(s.clock, parts.offers, door, captchas, paths, stock, direct, worker, payments.views)
                .addTo(s.routes);
        s.deploy(worker);

        new OrderRoutes(s.database, s.inbox, parts.offers, worker.results(), payments.holds, payments.views)
                .addTo(s.routes);
        new FairStartRoutes(s.clock, parts.offers, stock, worker, payments.views).addTo(s.routes);
        new MyOrderRoutes(s.clock, parts.offers, worker.shopperOrders(), worker.results(), payments.views)
                .addTo(s.routes);
        s.routes.add(new RehearsalSessions(s.clock, parts.offers, auth.tokens(), auth.passwords()).route());
        new RehearsalRoutes(parts.rehearsals, auth.tokens(), paths.paths()).addTo(s.routes);
    }
}
