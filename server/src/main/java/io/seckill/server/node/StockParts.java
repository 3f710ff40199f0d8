package io.seckill.server.node;

import io.seckill.server.draw.DrawRoutes;
import io.seckill.server.draw.Draws;
import io.seckill.server.draw.Lines;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.sale.Controls;
import io.seckill.server.sale.Endings;
import io.seckill.server.sale.Offers;
import io.seckill.server.sale.SaleAdminRoutes;
import io.seckill.server.sale.ShopRoutes;
import io.seckill.server.stock.Auditor;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.StockVerticle;

/** The gates, the books, and this node's copy of the sales. */
final class StockParts {
    final StockVerticle stock;
    final GateKeeper keeper;
    final Ledger ledger;
    final Offers offers;
    final Controls controls;
    final Endings endings;
    final Draws draws;
    final Rehearsals rehearsals;

    StockParts(Services s) {
        stock = s.deploy(new StockVerticle(s.settings, s.redis, s.clock, s.troubles));
        keeper = s.deploy(new GateKeeper(s.mysql, s.clock, s.revisions, stock, s.troubles));
        ledger = keeper.ledger(s.database);
        offers = new Offers(s.clock, s.revisions, stock.views(), s.office, s.troubles);
        controls = new Controls(s.clock, ledger, keeper);
        endings = new Endings(ledger, keeper);
        draws = new Draws(s.database, ledger);
        rehearsals = new Rehearsals(s.database, s.clock, ledger, controls, keeper);

        new ShopRoutes(s.database, s.inbox, s.clock, offers).addTo(s.routes);
        new SaleAdminRoutes(s.database, s.clock, ledger, controls, endings, new Auditor(s.database, stock.gates()))
                .addTo(s.routes);
        new Lines(s.mysql.database(1), s.clock, offers, s.office).addTo(s.routes);
        new DrawRoutes(s.office, offers, draws).addTo(s.routes);
    }
}
