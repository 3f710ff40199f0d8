package io.seckill.server.node;

import io.seckill.model.notice.Channel;
import io.seckill.server.channel.Setup;
import io.seckill.server.live.LiveVerticle;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.preflight.Preflights;
import io.seckill.server.preflight.ShopChecks;
import io.seckill.server.stock.Auditor;
import java.util.stream.Stream;

/** The check before a sale, which asks most of the other parts. */
final class PreflightParts {
    private PreflightParts() {}

    static void add(
            Services s,
            PublicUrl publicUrl,
            StockParts stock,
            AccountParts accounts,
            PaymentParts payments,
            NoticeParts notices,
            LiveVerticle live) {
        ShopChecks shop = new ShopChecks(
                sale -> new ShopChecks.Till(
                        payments.methods.readiness(sale.priceMinor(), sale.currency()),
                        publicUrl.base(),
                        publicUrl.stated().get() != null),
                accounts.auth::ways,
                () -> reach(notices));
        Preflights preflights = new Preflights(
                s.database, s.clock, s.zone, shop, new Auditor(s.database, stock.stock.gates()), live::status);
        s.routes.add(preflights.route());
        notices.watchPreflight(preflights::of);
        notices.watchStatus(live::status);
        notices.lookout.watchBooks(live::unbalanced);
    }

    private static ShopChecks.Reach reach(NoticeParts notices) {
        Setup setup = notices.setup;
        boolean works = Stream.of(Channel.MAIL, Channel.SMS)
                .anyMatch(channel -> setup.has(channel) && !notices.failing(channel));
        return new ShopChecks.Reach(
                (setup.tellsShoppers() && works) || notices.hooksOrders(),
                setup.has(Channel.MAIL) ? setup.perSecond(Channel.MAIL) : null);
    }
}
