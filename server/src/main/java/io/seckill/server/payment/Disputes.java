package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.DisputeState;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Payments that a shopper's bank has asked back. One that is open or lost blocks refunds and keeps its order from being packed. */
record Disputes(Ledger ledger) {

    static boolean block(Sql sql, PaymentRow payment) {
        return of(sql, payment.orderId()).stream()
                .anyMatch(dispute -> dispute.state() != DisputeState.WON
                        && dispute.paymentId().equals(Ids.PAYMENT.format(payment.id())));
    }

    /** Oldest first. */
    static List<Dispute> of(Sql sql, OrderId order) {
        return sql.list(
                "SELECT * FROM disputes WHERE " + OrderId.condition(List.of(order)) + " ORDER BY id", Disputes::read);
    }

    static Dispute read(Row row) {
        return new Dispute(
                Ids.DISPUTE.format(row.getLong("id")),
                Ids.PAYMENT.format(row.getLong("payment_id")),
                Ids.formatOrder(row.getLong("sale_id"), row.getLong("serial")),
                row.constant("provider", ProviderName.class),
                row.getString("reference"),
                row.constant("state", DisputeState.class),
                row.getLong("amount_minor"),
                row.getString("currency"),
                row.stringOrNull("reason"),
                Instant.ofEpochMilli(row.getLong("opened_at")),
                Columns.instant(row.longOrNull("closed_at")));
    }

    /** Reports may repeat and come in any order. Awaits. */
    Taken take(ProviderName provider, PaymentRow payment, Transaction.Dispute report) {
        OrderId order = payment.orderId();
        DisputeState state = DisputeState.valueOf(report.state().name());
        return ledger.onSale(order.saleId(), (books, sale) -> {
            Optional<Dispute> known = of(books.sql(), order).stream()
                    .filter(dispute -> dispute.reference().equals(report.reference()))
                    .findFirst();
            if (known.isPresent() && state.compareTo(known.get().state()) <= 0) {
                return Taken.KNOWN;
            }
            books.sql()
                    .update(
                            "INSERT INTO disputes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                                    + " ON DUPLICATE KEY UPDATE state = VALUES(state), closed_at = VALUES(closed_at)",
                            Ids.next(),
                            payment.id(),
                            order.saleId(),
                            order.serial(),
                            provider,
                            report.reference(),
                            state,
                            report.amountMinor(),
                            report.currency(),
                            Columns.reason(report.reason()),
                            books.nowMillis(),
                            state == DisputeState.OPEN ? null : books.nowMillis());
            return Taken.RECORDED;
        });
    }
}
