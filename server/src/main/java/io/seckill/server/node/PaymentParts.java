package io.seckill.server.node;

import io.seckill.server.democheckout.DemoCheckout;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderViews;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.CatchUp;
import io.seckill.server.payment.Checkout;
import io.seckill.server.payment.CheckoutRoutes;
import io.seckill.server.payment.Methods;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentVerticle;
import io.seckill.server.payment.ProviderVerticle;
import io.seckill.server.payment.Quotes;
import io.seckill.server.payment.Refunds;
import io.seckill.server.payment.provider.Providers;

/** Taking money and giving it back, and the end of a hold, which depends on both. */
final class PaymentParts {

    final Holds holds;
    final Outboxes outboxes;
    final OrderViews views;
    final Methods methods;
    final Refunds refunds;
    final Providers providers;
    final CatchUp catchUp;

    PaymentParts(Services s, PublicUrl publicUrl, StockParts stock, AccountParts accounts) {
        ProviderParts accountsAtProviders = new ProviderParts(s);
        providers = accountsAtProviders.providers;
        Checkout checkout = new Checkout(s.settings, s.revisions, publicUrl, providers);
        views = new OrderViews(checkout::link);
        methods = new Methods(providers, checkout);
        outboxes = new Outboxes(s.database, s.clock, stock.stock.gates());
        PaymentVerticle payments =
                s.deploy(new PaymentVerticle(s.mysql, stock.keeper, stock.ledger, outboxes, s.troubles));
        ProviderVerticle calls = s.deploy(new ProviderVerticle(
                s.mysql, s.clock, stock.keeper, publicUrl, providers, payments, s.troubles, s.standby));
        holds = new Holds(s.database, s.clock, stock.ledger, calls::wake);
        refunds = calls.refunds();
        catchUp = calls.catchUp();
        calls.addTo(s.routes, s.office, stock.offers, s.deliveryZones, methods, holds);
        accountsAtProviders.addRoutes(s.routes, publicUrl, calls::isInUse);
        new CheckoutRoutes(s.inbox, checkout, new Quotes(s.database, s.clock, stock.ledger, checkout, holds), payments)
                .addTo(s.routes);
        checkout.demoSecret()
                .ifPresent(secret ->
                        new DemoCheckout(s.vertx, Checkout.DEMO_PATH, publicUrl::fromWithin, secret).addTo(s.routes));
    }
}
