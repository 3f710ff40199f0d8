package io.seckill.server.node;

import io.seckill.server.auth.Shoppers;
import io.seckill.server.customer.Closing;
import io.seckill.server.customer.Copies;
import io.seckill.server.customer.CustomerRoutes;
import io.seckill.server.customer.Customers;
import io.seckill.server.delivery.AddressBooks;
import io.seckill.server.delivery.AddressRoutes;
import io.seckill.server.delivery.CarrierFiles;
import io.seckill.server.delivery.DeliveryRoutes;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.order.Cancellations;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.outbox.NoticeLog;
import io.seckill.server.report.AccountBook;
import io.seckill.server.report.Exports;
import io.seckill.server.report.OrderBatches;
import io.seckill.server.report.OrderFiles;
import io.seckill.server.report.OrderSearch;
import io.seckill.server.report.PackingSlips;
import io.seckill.server.report.ReportRoutes;
import io.seckill.server.report.SearchBox;
import io.seckill.server.report.SearchRoutes;
import io.seckill.server.review.BuyerRoutes;
import io.seckill.server.review.Removals;
import io.seckill.server.review.Reviews;
import io.seckill.server.sale.Guests;
import io.seckill.server.spreadsheet.Imports;
import io.seckill.server.zone.ZoneRoutes;
import java.util.List;

/** What becomes of orders: zones, addresses, parcels, reports, resellers and customers. */
final class DeliveryParts {

    private DeliveryParts() {}

    static void add(Services s, StockParts stock, AccountParts accounts, PaymentParts payments) {
        Shoppers shoppers = accounts.auth.shoppers();
        Shipping shipping = new Shipping(s.database, s.clock);
        // The account goes last: the others may need its addresses, and it takes the transaction's last lock.
        Eraser eraser = new Eraser(
                s.database,
                s.revisions,
                payments.holds,
                List.of(HoldsBeingPaid::forget, Guests::erase, NoticeLog::erase, Customers::erase, shoppers::erase));
        new ZoneRoutes(s.deliveryZones).addTo(s.routes);
        new AddressRoutes(new AddressBooks(s.database)).addTo(s.routes);
        new DeliveryRoutes(new Details(s.database, payments.holds), shipping, eraser).addTo(s.routes);
        new CarrierFiles(s.database, shipping).addTo(s.routes, new Imports(s.database, s.office));

        OrderFiles files = new OrderFiles(s.database, payments.outboxes);
        SearchBox box = new SearchBox(s.database, shoppers.phones());
        new SearchRoutes(new OrderSearch(s.database, payments.outboxes), box, files).addTo(s.routes);
        OrderBatches batches =
                new OrderBatches(s.clock, files, payments.holds, new Cancellations(stock.ledger), payments.refunds);
        batches.addTo(s.routes);
        new BuyerRoutes(new Reviews(s.database), new Removals(s.database, s.clock, s.revisions, batches))
                .addTo(s.routes, s.office);
        new ReportRoutes(
                        s.database,
                        new Exports(s.database, payments.outboxes),
                        new PackingSlips(s.database),
                        new AccountBook(s.database, s.clock, s.zone))
                .addTo(s.routes);
        new CustomerRoutes(new Customers(s.database, s.clock), box, new Copies(s.database, files), new Closing(eraser))
                .addTo(s.routes);
    }
}
