package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentOutcome;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.server.books.BookedPayment;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of {@code payments}. Times are milliseconds. */
public record PaymentRow(
        long id,
        OrderId orderId,
        String reference,
        PaymentState state,
        @Nullable OwedReason reason,
        long amountMinor,
        long shippingMinor,
        long taxMinor,
        String currency,
        PaymentSource source,
        long receivedAt,
        @Nullable Long refundedAt) {

    public static PaymentRow read(Row row) {
        return new PaymentRow(
                row.getLong("id"),
                new OrderId(row.getLong("sale_id"), row.getLong("serial")),
                row.getString("reference"),
                row.constant("state", PaymentState.class),
                row.constantOrNull("reason", OwedReason.class),
                row.getLong("amount_minor"),
                row.getLong("shipping_minor"),
                row.getLong("tax_minor"),
                row.getString("currency"),
                row.constant("source", PaymentSource.class),
                row.getLong("received_at"),
                row.longOrNull("refunded_at"));
    }

    static Optional<PaymentRow> find(Sql sql, long id) {
        return sql.first("SELECT * FROM payments WHERE id = ?", PaymentRow::read, id);
    }

    /** The payments of these orders, of which there must be at least one; oldest first. */
    public static List<PaymentRow> of(Sql sql, Collection<OrderId> orders) {
        return sql.list(
                "SELECT * FROM payments WHERE " + OrderId.condition(orders) + " ORDER BY sale_id, serial, id",
                PaymentRow::read);
    }

    void insert(Sql sql, boolean rehearsal) {
        sql.update(
                "INSERT INTO payments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                orderId.saleId(),
                orderId.serial(),
                id,
                reference,
                rehearsal,
                state,
                reason,
                amountMinor,
                shippingMinor,
                taxMinor,
                currency,
                source,
                receivedAt);
    }

    BookedPayment booked() {
        return new BookedPayment(id, state, reason, amountMinor, currency);
    }

    public boolean paidItsOrder() {
        return reason == null;
    }

    /** Who reported it is no part of a payment: staff may enter one by hand before its callback gets through. */
    boolean sameContentAs(PaymentRow other) {
        return orderId.equals(other.orderId)
                && amountMinor == other.amountMinor
                && shippingMinor == other.shippingMinor
                && taxMinor == other.taxMinor
                && currency.equals(other.currency);
    }

    Receipt receipt() {
        return new Receipt(
                paidItsOrder() ? PaymentOutcome.PAID : PaymentOutcome.REFUND_DUE, Ids.PAYMENT.format(id), reason);
    }

    public Payment show() {
        return new Payment(
                Ids.PAYMENT.format(id),
                orderId.toString(),
                Ids.SALE.format(orderId.saleId()),
                reference,
                state,
                reason,
                amountMinor,
                shippingMinor,
                taxMinor,
                amountMinor + shippingMinor + taxMinor,
                currency,
                source,
                Instant.ofEpochMilli(receivedAt),
                refundedAt == null ? null : Instant.ofEpochMilli(refundedAt));
    }
}
