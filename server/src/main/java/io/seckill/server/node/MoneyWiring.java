package io.seckill.server.node;

import io.seckill.server.delivery.DeliveryRoutes;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.http.Routes;
import io.seckill.server.payment.Checkout;
import io.seckill.server.payment.CheckoutRoutes;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRoutes;
import io.seckill.server.payment.Payments;
import io.seckill.server.payment.PublicUrl;
import io.seckill.server.payment.Quotes;
import io.seckill.server.payment.Refunds;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Ids;
import io.seckill.server.platform.Platform;
import io.seckill.server.report.ReportRoutes;

/** Payments, the checkout, exports and webhooks. */
final class MoneyWiring {
    private MoneyWiring() {}

    static void install(Core core) {
        Platform platform = core.platform();
        Database database = platform.database();
        Routes routes = core.routes();
        Outboxes outboxes = new Outboxes(platform, core.gates());
        Payments payments = new Payments(platform, core.ledger(), outboxes);
        PublicUrl publicUrl = new PublicUrl(platform.settings(), platform::port);
        Checkout checkout = new Checkout(platform, publicUrl);

        core.orderViews().linkWith(checkout::link);
        new PaymentRoutes(payments, new Refunds(database, core.ledger())).addTo(routes);
        new CheckoutRoutes(platform, checkout, new Quotes(platform, core.ledger(), checkout), payments).addTo(routes);
        new DeliveryRoutes(new Details(database), new Shipping(platform), new Eraser(platform, core.holds(), (sql, id) -> sql.update("DELETE FROM shoppers WHERE id = ?", id))).addTo(routes);
        new ReportRoutes(database, outboxes, core.holds(), phone -> database.call(sql -> sql.first("SELECT id FROM shoppers WHERE phone = ?", row -> row.getLong(1), phone)).orElse(Ids.NONE)).addTo(routes);
    }
}
