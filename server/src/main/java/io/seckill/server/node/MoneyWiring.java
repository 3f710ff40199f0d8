package io.seckill.server.node;

import io.seckill.model.Ids;
import io.seckill.server.auth.Shoppers;
import io.seckill.server.delivery.DeliveryRoutes;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.democheckout.DemoCheckout;
import io.seckill.server.payment.Checkout;
import io.seckill.server.payment.CheckoutRoutes;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRoutes;
import io.seckill.server.payment.Payments;
import io.seckill.server.payment.PublicUrl;
import io.seckill.server.payment.Quotes;
import io.seckill.server.payment.Refunds;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Platform;
import io.seckill.server.report.ReportRoutes;
import io.seckill.server.web.Routes;
import io.seckill.server.webhook.Sender;
import io.seckill.server.webhook.Targets;
import io.seckill.server.webhook.WebhookRoutes;

/** Payments, the checkout, exports and webhooks. */
final class MoneyWiring {
    private MoneyWiring() {}

    static void install(Core core) {
        Platform platform = core.platform();
        Database database = platform.database();
        Routes routes = core.routes();
        Outboxes outboxes = new Outboxes(platform, core.gates());
        Payments payments = new Payments(platform, core.ledger(), outboxes);
        Shoppers shoppers = new Shoppers(platform);

        new PaymentRoutes(payments, new Refunds(database, core.ledger())).addTo(routes);
        new DeliveryRoutes(
                        new Details(database),
                        new Shipping(platform),
                        new Eraser(platform, core.holds(), shoppers::erase))
                .addTo(routes);
        new ReportRoutes(
                        database,
                        outboxes,
                        core.holds(),
                        phone -> shoppers.findByPhone(phone).orElse(Ids.NONE))
                .addTo(routes);
        installCheckout(core, payments);

        Targets targets = Targets.from(platform.settings());
        new WebhookRoutes(platform, targets).addTo(routes);
        if (core.role().works()) {
            Sender.start(platform, targets);
        }
    }

    private static void installCheckout(Core core, Payments payments) {
        Platform platform = core.platform();
        PublicUrl publicUrl = new PublicUrl(platform.settings(), platform::port);
        Checkout checkout = new Checkout(platform, publicUrl);
        core.orderViews().linkWith(checkout::link);
        new CheckoutRoutes(platform, checkout, new Quotes(platform, core.ledger(), checkout), payments)
                .addTo(core.routes());
        checkout.demoSecret()
                .ifPresent(
                        secret -> new DemoCheckout(platform.vertx(), Checkout.DEMO_PATH, publicUrl::fromWithin, secret)
                                .addTo(core.routes()));
    }
}
