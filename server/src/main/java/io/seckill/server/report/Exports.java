package io.seckill.server.report;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.report.Export;
import io.seckill.server.delivery.Details;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.payment.PaymentRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The CSV files. Each is read a slice at a time along its key, so that memory stays flat and a slow reader holds no
 * connection to MySQL. Calls await.
 */
public record Exports(Database database, Outboxes outboxes) {
    private static final int SLICE_ROWS = 5000;

    private record Line(OrderRow order, @Nullable String phone) {}

    private record Parcel(OrderRow order, DeliveryDetails details) {}

    @FunctionalInterface
    private interface SliceReader<T> {
        /** The rows after {@code last}, which is null at first. */
        List<T> after(Sql sql, @Nullable T last);
    }

    @FunctionalInterface
    private interface RowWriter<T> {
        void write(T row) throws IOException;
    }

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
                "orderId,saleId,shopperId,sku,name,size,quantity,phone,status,amount,amountMinor,currency,createdAt,expiresAt,reason,trackingNumber";
            case PACKING ->
                "orderId,saleId,shopperId,sku,name,size,quantity,recipient,phone,country,region,city,line1,line2,postalCode,invoiceTitle,invoiceTaxNumber,invoiceEmail";
            case PAYMENTS ->
                "orderId,saleId,paymentId,reference,state,reason,goods,shipping,tax,total,totalMinor,currency,source,receivedAt,refundedAt";
        };
    }

    private void orders(Sheet sheet, Listing sale) throws IOException {
        NavigableMap<Long, OrderRow> queued = new TreeMap<>();
        outboxes.queued(sale.row()).forEach(order -> queued.put(order.id().serial(), order));
        this.<Line>eachRow(
                (sql, last) -> sql.list(
                        "SELECT o.*, u.phone FROM orders o LEFT JOIN shoppers u ON u.id = o.shopper_id WHERE o.sale_id = ? AND o.serial > ? ORDER BY o.serial LIMIT "
                                + SLICE_ROWS,
                        row -> new Line(OrderRow.read(row), row.stringOrNull("phone")),
                        sale.row().id(),
                        last == null ? -1 : last.order.id().serial()),
                line -> {
                    queued.remove(line.order.id().serial());
                    order(sheet, sale, line.order, line.phone);
                });
        Map<Long, String> phones = database.call(sql -> Summaries.phones(sql, queued.values()));
        for (OrderRow order : queued.values()) {
            order(sheet, sale, order, phones.get(order.shopperId()));
        }
    }

    private static void order(Sheet sheet, Listing sale, OrderRow order, @Nullable String phone) throws IOException {
        long amountMinor = order.quantity() * sale.row().priceMinor();
        goods(sheet, sale, order)
                .text(phone)
                .plain(order.status())
                .money(amountMinor, sale.row().currency())
                .plain(amountMinor)
                .plain(sale.row().currency())
                .time(order.createdAt())
                .time(order.status() == OrderStatus.HELD ? order.expiresAt() : null)
                .plain(order.reason())
                .text(order.trackingNumber())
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
        this.<Parcel>eachRow(
                (sql, last) -> sql.patient()
                        .list(
                                "SELECT o.*, " + Details.COLUMN + " FROM orders o" + Details.JOIN
                                        + "WHERE o.sale_id = ? AND o.serial > ? AND o.status = 'paid' AND o.tracking_number IS NULL ORDER BY o.serial LIMIT "
                                        + SLICE_ROWS,
                                row -> new Parcel(OrderRow.read(row), Details.read(row)),
                                sale.row().id(),
                                last == null ? -1 : last.order.id().serial()),
                parcel -> {
                    PostalAddress to = requireNonNullElse(
                            parcel.details.address(), new PostalAddress("", "", "", null, "", "", null, null));
                    InvoiceDetails invoice =
                            requireNonNullElse(parcel.details.invoice(), new InvoiceDetails("", null, null));
                    goods(sheet, sale, parcel.order)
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
        this.<PaymentRow>eachRow(
                (sql, last) -> {
                    long serial = last == null ? -1 : last.orderId().serial();
                    return sql.list(
                            "SELECT * FROM payments FORCE INDEX (PRIMARY) WHERE sale_id = ? AND serial >= ? AND (serial > ? OR id > ?) ORDER BY serial, id LIMIT "
                                    + SLICE_ROWS,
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
                            .endRow();
                });
    }

    private <T> void eachRow(SliceReader<T> reader, RowWriter<T> writer) throws IOException {
        List<T> slice = List.of();
        do {
            T last = slice.isEmpty() ? null : slice.get(slice.size() - 1);
            slice = database.call(sql -> reader.after(sql, last));
            for (T row : slice) {
                writer.write(row);
            }
        } while (slice.size() == SLICE_ROWS);
    }
}
