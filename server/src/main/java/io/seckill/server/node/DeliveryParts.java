package io.seckill.server.node;

import io.seckill.model.Ids;
import io.seckill.server.auth.Shoppers;
import io.seckill.server.delivery.DeliveryRoutes;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.report.ReportRoutes;
import io.seckill.server.zone.ZoneRoutes;

/** What becomes of orders: addresses, parcels and reports. */
final class DeliveryParts {
    private DeliveryParts() {}

    static void add(Services s, StockParts stock, AccountParts accounts, PaymentParts payments) {
        Shoppers shoppers = accounts.auth.shoppers();
        new ZoneRoutes(s.deliveryZones).addTo(s.routes);
        new DeliveryRoutes(
                        new Details(s.database),
                        new Shipping(s.database, s.clock),
                        new Eraser(s.database, s.revisions, payments.holds, shoppers::erase))
                .addTo(s.routes);
        new ReportRoutes(
                        s.database,
                        payments.outboxes,
                        payments.holds,
                        phone -> shoppers.findByPhone(phone).orElse(Ids.NONE))
                .addTo(s.routes);
    }
}
