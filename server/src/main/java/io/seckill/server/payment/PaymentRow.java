package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentOutcome;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.server.books.Parts;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        @Nullable Long refundedAt,
        long includedTaxMinor,
        long refundedMinor) {

    /** What names a payment. Rehearsals have references of their own. */
    record Reference(String text, boolean rehearsal) {}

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
                row.longOrNull("refunded_at"),
                row.getLong("included_tax_minor"),
                row.getLong("refunded_minor"));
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

    /** There must be at least one text. */
    static Map<Reference, PaymentRow> byReference(Sql sql, List<String> texts) {
        Map<Reference, PaymentRow> found = new HashMap<>();
        sql.each(
                "SELECT * FROM payments FORCE INDEX (payments_reference) WHERE reference IN (?"
                        + ",?".repeat(texts.size() - 1) + ")",
                row -> found.put(new Reference(row.getString("reference"), row.getBoolean("rehearsal")), read(row)),
                texts.toArray());
        return found;
    }

    /** It is deferred, so a duplicate fails the transaction. */
    static void insertAll(Sql sql, Map<Reference, PaymentRow> payments) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        payments.forEach((reference, payment) -> rows.add(payment.columns(reference.rehearsal)));
        sql.deferInserts(
                "INSERT INTO payments (sale_id, serial, id, reference, rehearsal, state, reason, amount_minor, shipping_minor, tax_minor,"
                        + " currency, source, received_at, included_tax_minor)",
                rows);
    }

    private @Nullable Object[] columns(boolean rehearsal) {
        return new @Nullable Object[] {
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
            receivedAt,
            includedTaxMinor
        };
    }

    /** Empty for another shop's. Staff may have entered it by hand. */
    static Optional<PaymentRow> ofCharge(Sql sql, String chargeId) {
        return sql.first(
                "SELECT * FROM payments WHERE reference = ? AND rehearsal = FALSE", PaymentRow::read, chargeId);
    }

    /** Whether this is the money that a provider has taken for that order. */
    boolean is(OrderId order, long chargedMinor, String chargedCurrency) {
        return orderId.equals(order) && totalMinor() == chargedMinor && currency.equals(chargedCurrency);
    }

    Parts parts() {
        return new Parts(amountMinor, shippingMinor, taxMinor, includedTaxMinor);
    }

    public long totalMinor() {
        return amountMinor + shippingMinor + taxMinor;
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
                paidItsOrder() ? PaymentOutcome.PAID : PaymentOutcome.REFUND_DUE,
                Ids.PAYMENT.format(id),
                reason,
                currency);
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
                includedTaxMinor,
                totalMinor(),
                refundedMinor,
                currency,
                source,
                Instant.ofEpochMilli(receivedAt),
                refundedAt == null ? null : Instant.ofEpochMilli(refundedAt));
    }
}
