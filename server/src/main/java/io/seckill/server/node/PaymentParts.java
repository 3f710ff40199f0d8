package io.seckill.server.node;

import io.seckill.server.democheckout.DemoCheckout;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderViews;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.Checkout;
import io.seckill.server.payment.CheckoutRoutes;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRoutes;
import io.seckill.server.payment.PaymentVerticle;
import io.seckill.server.payment.Quotes;
import io.seckill.server.payment.Refunds;

/** Taking money and giving it back, and the end of a hold, which depends on both. */
final class PaymentParts {
    final Holds holds;
    final Outboxes outboxes;
    final OrderViews views;

    PaymentParts(Services s, PublicUrl publicUrl, StockParts stock, AccountParts accounts) {
        Checkout checkout = new Checkout(s.settings, s.revisions, publicUrl);
        views = new OrderViews(checkout::link);
        holds = new Holds(s.database, s.clock, stock.ledger, () -> {});
        outboxes = new Outboxes(s.database, s.clock, stock.stock.gates());
        PaymentVerticle payments =
                s.deploy(new PaymentVerticle(s.mysql, stock.keeper, stock.ledger, outboxes, s.troubles));
        new PaymentRoutes(payments, new Refunds(s.database, stock.ledger)).addTo(s.routes);
        new CheckoutRoutes(s.inbox, checkout, new Quotes(s.database, s.clock, stock.ledger, checkout), payments)
                .addTo(s.routes);
        checkout.demoSecret()
                .ifPresent(secret ->
                        new DemoCheckout(s.vertx, Checkout.DEMO_PATH, publicUrl::fromWithin, secret).addTo(s.routes));
    }
}
