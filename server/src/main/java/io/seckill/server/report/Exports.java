package io.seckill.server.report;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.report.Export;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRow;
import io.seckill.server.platform.Database;
import io.seckill.server.sale.Listing;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The CSV files of a sale, a campaign or an article. Calls await. */
public record Exports(Database database, Outboxes outboxes) {
    private record Line(OrderRow order, Summaries.Account account) {}

    void write(Export export, Scope scope, boolean forExcel, OutputStream out) throws IOException {
        Sheet sheet = new Sheet(out, forExcel, header(export));
        for (Listing sale : database.call(scope::sales)) {
            sheet.inZone(sale.row().zone());
            switch (export) {
                case ORDERS -> orders(sheet, sale);
                case PACKING -> packing(sheet, sale);
                case PAYMENTS -> payments(sheet, sale);
            }
        }
        sheet.flush();
    }

    private static String header(Export export) {
        return switch (export) {
            case ORDERS ->
                "orderId,saleId,shopperId,sku,name,size,quantity,phone,status,amount,amountMinor,currency,createdAt,expiresAt,reason,trackingNumber,email";
            case PACKING ->
                "orderId,saleId,shopperId,sku,name,size,quantity,recipient,phone,country,region,city,line1,line2,postalCode,invoiceTitle,invoiceTaxNumber,invoiceEmail";
            case PAYMENTS ->
                "orderId,saleId,paymentId,reference,state,reason,goods,shipping,tax,total,totalMinor,currency,source,receivedAt,refundedAt,includedTax,refunded";
        };
    }

    private void orders(Sheet sheet, Listing sale) throws IOException {
        NavigableMap<Long, OrderRow> queued = new TreeMap<>();
        outboxes.queued(sale.row()).forEach(order -> queued.put(order.id().serial(), order));
        Slices.<Line>each(
                database,
                (sql, last) -> sql.list(
                        "SELECT o.*, u.phone, u.email FROM orders o LEFT JOIN shoppers u ON u.id = o.shopper_id WHERE o.sale_id = ? AND o.serial > ? ORDER BY o.serial LIMIT "
                                + Slices.ROWS,
                        row -> new Line(OrderRow.read(row), Summaries.Account.read(row)),
                        sale.row().id(),
                        last == null ? -1 : last.order.id().serial()),
                line -> {
                    queued.remove(line.order.id().serial());
                    order(sheet, sale, line.order, line.account);
                });
        Map<Long, Summaries.Account> accounts = database.call(sql -> Summaries.accounts(sql, queued.values()));
        for (OrderRow order : queued.values()) {
            order(sheet, sale, order, accounts.getOrDefault(order.shopperId(), Summaries.Account.NONE));
        }
    }

    private static void order(Sheet sheet, Listing sale, OrderRow order, Summaries.Account account) throws IOException {
        long amountMinor = order.amountMinor(sale.row());
        goods(sheet, sale, order)
                .text(account.phone())
                .plain(order.status())
                .money(amountMinor, sale.row().currency())
                .plain(amountMinor)
                .plain(sale.row().currency())
                .time(order.createdAt())
                .time(order.status() == OrderStatus.HELD ? order.expiresAt() : null)
                .plain(order.reason())
                .text(order.trackingNumber())
                .text(account.email())
                .endRow();
    }

    private static Sheet goods(Sheet sheet, Listing sale, OrderRow order) throws IOException {
        return sheet.plain(order.id())
                .plain(Ids.SALE.format(sale.row().id()))
                .plain(Ids.SHOPPER.format(order.shopperId()))
                .text(sale.soldAs(order).sku())
                .text(sale.soldAs(order).name())
                .text(sale.row().option())
                .plain(order.quantity());
    }

    private void packing(Sheet sheet, Listing sale) throws IOException {
        Slices.each(database, Parcel.due(sale.row().id()), parcel -> {
            PostalAddress to = requireNonNullElse(
                    parcel.details().address(), new PostalAddress("", "", "", null, "", "", null, null));
            InvoiceDetails invoice = requireNonNullElse(parcel.details().invoice(), new InvoiceDetails("", null, null));
            goods(sheet, sale, parcel.order())
                    .text(to.recipient())
                    .text(to.phone())
                    .text(to.country())
                    .text(to.region())
                    .text(to.city())
                    .text(to.line1())
                    .text(to.line2())
                    .text(to.postalCode())
                    .text(invoice.title())
                    .text(invoice.taxNumber())
                    .text(invoice.email())
                    .endRow();
        });
    }

    private void payments(Sheet sheet, Listing sale) throws IOException {
        Slices.<PaymentRow>each(
                database,
                (sql, last) -> {
                    long serial = last == null ? -1 : last.orderId().serial();
                    return sql.list(
                            "SELECT * FROM payments FORCE INDEX (PRIMARY) WHERE sale_id = ? AND serial >= ? AND (serial > ? OR id > ?) ORDER BY serial, id LIMIT "
                                    + Slices.ROWS,
                            PaymentRow::read,
                            sale.row().id(),
                            serial,
                            serial,
                            last == null ? -1 : last.id());
                },
                row -> {
                    Payment payment = row.show();
                    String currency = payment.currency();
                    sheet.plain(payment.orderId())
                            .plain(payment.saleId())
                            .plain(payment.id())
                            .text(payment.reference())
                            .plain(payment.state())
                            .plain(payment.reason())
                            .money(payment.amountMinor(), currency)
                            .money(payment.shippingMinor(), currency)
                            .money(payment.taxMinor(), currency)
                            .money(payment.totalMinor(), currency)
                            .plain(payment.totalMinor())
                            .plain(currency)
                            .plain(payment.source())
                            .time(row.receivedAt())
                            .time(row.refundedAt())
                            .money(payment.includedTaxMinor(), currency)
                            .money(payment.refundedMinor(), currency)
                            .endRow();
                });
    }
}
