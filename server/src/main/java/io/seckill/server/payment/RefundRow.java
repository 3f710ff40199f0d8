package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.model.payment.RefundState;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.books.Parts;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of {@code refunds}. Times are milliseconds. */
record RefundRow(
        long id,
        long paymentId,
        OrderId orderId,
        RefundState state,
        RefundOrigin origin,
        Parts parts,
        String currency,
        boolean restock,
        long createdAt,
        @Nullable Long settledAt,
        @Nullable ProviderName provider,
        @Nullable String reference,
        @Nullable String failure,
        long owedMinor,
        boolean sent) {

    static RefundRow read(Row row) {
        return new RefundRow(
                row.getLong("id"),
                row.getLong("payment_id"),
                new OrderId(row.getLong("sale_id"), row.getLong("serial")),
                row.constant("state", RefundState.class),
                row.constant("origin", RefundOrigin.class),
                Columns.parts(row),
                row.getString("currency"),
                row.getBoolean("restock"),
                row.getLong("created_at"),
                row.longOrNull("settled_at"),
                row.constantOrNull("provider", ProviderName.class),
                row.stringOrNull("reference"),
                row.stringOrNull("failure"),
                row.getLong("owed_minor"),
                row.getBoolean("sent"));
    }

    static Optional<RefundRow> find(Sql sql, long id) {
        return sql.first("SELECT * FROM refunds WHERE id = ?", RefundRow::read, id);
    }

    /** Oldest first. */
    static List<RefundRow> of(Sql sql, OrderId order) {
        return sql.list(
                "SELECT * FROM refunds WHERE " + OrderId.condition(List.of(order)) + " ORDER BY id", RefundRow::read);
    }

    /** A refund that is yet to be stored. */
    record Draft(long id, PaymentRow payment, RefundOrigin origin, Parts parts, boolean restock) {

        private @Nullable Object[] columns(Books books) {
            boolean calls = origin != RefundOrigin.RECORDED;
            OrderId order = payment.orderId();
            return new @Nullable Object[] {
                id,
                payment.id(),
                order.saleId(),
                order.serial(),
                !books.find(order.saleId()).orElseThrow().policy().charges(),
                RefundState.PENDING,
                origin,
                parts.totalMinor(),
                parts.goodsMinor(),
                parts.shippingMinor(),
                parts.taxMinor(),
                parts.includedTaxMinor(),
                payment.currency(),
                restock,
                books.nowMillis(),
                calls ? payment.source() : null,
                origin == RefundOrigin.PROVIDER,
                calls ? books.nowMillis() : null
            };
        }
    }

    static void insert(Books books, long id, PaymentRow payment, RefundOrigin origin, Parts parts, boolean restock) {
        insertAll(books, List.of(new Draft(id, payment, origin, parts, restock)));
    }

    /** Each begins as pending, and is due for a call unless it is only being recorded. */
    static void insertAll(Books books, List<Draft> drafts) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        drafts.forEach(draft -> rows.add(draft.columns(books)));
        books.sql()
                .insertAll(
                        "INSERT INTO refunds (id, payment_id, sale_id, serial, rehearsal, state, origin, amount_minor, goods_minor,"
                                + " shipping_minor, tax_minor, included_tax_minor, currency, restock, created_at, provider, sent, due_at)",
                        rows,
                        "");
    }

    long amountMinor() {
        return parts.totalMinor();
    }

    PaymentRefund show() {
        return new PaymentRefund(
                Ids.REFUND.format(id),
                Ids.PAYMENT.format(paymentId),
                orderId.toString(),
                state,
                origin,
                amountMinor(),
                parts.goodsMinor(),
                parts.shippingMinor(),
                parts.taxMinor(),
                currency,
                restock,
                provider,
                reference,
                failure,
                owedMinor,
                Instant.ofEpochMilli(createdAt),
                Columns.instant(settledAt));
    }
}
