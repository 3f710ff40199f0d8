package io.seckill.server.order;

import io.seckill.server.draw.Drawer;
import io.seckill.server.draw.Draws;
import io.seckill.server.draw.Sealing;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Standby;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.sale.Endings;
import io.seckill.server.sale.Timekeeper;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.Reconciler;
import io.seckill.server.stock.StockViews;
import java.time.Duration;

/** What a working node does for the sales that nobody's request does. */
public record Sweeps(
        Clock clock,
        Endings endings,
        GateKeeper keeper,
        Draws draws,
        Reconciler reconciler,
        Rehearsals rehearsals,
        Standby standby) {

    void start(Desk desk, Database database, Ledger ledger, StockViews views) {
        Timekeeper timekeeper = new Timekeeper(database, clock, ledger, keeper, endings, desk);
        Expiry expiry = new Expiry(database, clock, ledger, desk.isolation("Expiring holds", 2));
        Drawer drawer = new Drawer(clock, new Sealing(ledger, keeper), draws, desk);
        standby.onceOver(() -> {
            desk.every("hold-expiry", Duration.ofMillis(200), () -> expiry.expireDue(views.redisDownMillis()));
            desk.every("sale-timer", Duration.ofMillis(250), timekeeper::tick);
            desk.every("draws", Duration.ofMillis(250), drawer::tick);
            desk.every("reconciler", Duration.ofSeconds(1), reconciler::round);
            desk.every("rehearsal-sweep", Duration.ofSeconds(2), rehearsals::sweep);
        });
    }
}
