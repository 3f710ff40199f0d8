package io.seckill.server.backup;

import io.seckill.model.Ids;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.CatchUp;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.Standby;
import org.jspecify.annotations.Nullable;

/** Keeps the list of what the providers did in a restored shop's gap. Reports may repeat and come in any order. Calls await. */
public record Findings(Database database, Standby standby) implements CatchUp.Witness {
    @Override
    public void saw(Provider provider, Transaction transaction, @Nullable OrderId order) {
        if (order != null && !standby.active()) {
            return;
        }
        switch (transaction) {
            case Transaction.Charge charge -> sawCharge(provider.name(), charge, order);
            case Transaction.Refund refund
            when order != null -> database.write(sql -> putRefund(sql, provider.name(), refund, order.toString()));
            case Transaction.Refund refund -> sawRefundWithNoOrder(provider.name(), refund);
            // The provider tells the merchant of it, and refuses a refund meanwhile.
            case Transaction.Dispute _ -> {}
        }
    }

    private void sawCharge(ProviderName provider, Transaction.Charge charge, @Nullable OrderId order) {
        long attemptId = Ids.ATTEMPT.parse(charge.attemptId());
        database.write(sql -> {
            if (order != null || Gap.latest(sql).orElseThrow().mayHaveDrawn(attemptId)) {
                sql.update(
                        "INSERT INTO restore_findings (id, provider, charge, refund, attempt_id, order_id, amount_minor, currency, state)"
                                + " VALUES (?, ?, ?, '', ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE id = id",
                        Ids.next(),
                        provider,
                        charge.chargeId(),
                        attemptId,
                        order == null ? null : order.toString(),
                        charge.amountMinor(),
                        charge.currency(),
                        order == null ? State.UNDECIDED : State.RECORDED);
            }
        });
    }

    /** It is another shop's unless its payment is on the list. */
    void sawRefundWithNoOrder(ProviderName provider, Transaction.Refund refund) {
        database.write(sql -> Finding.where(
                        sql, "provider = ? AND charge = ? AND refund = '' FOR UPDATE", provider, refund.chargeId())
                .forEach(payment -> {
                    putRefund(sql, provider, refund, null);
                    follow(sql, payment, refund);
                }));
    }

    /** A refund's state only moves from refunding to refunded to failed. */
    private static void putRefund(Sql sql, ProviderName provider, Transaction.Refund refund, @Nullable String orderId) {
        State state = switch (refund.state()) {
            case PENDING -> State.REFUNDING;
            case DONE -> State.REFUNDED;
            case FAILED -> State.FAILED;
        };
        sql.update(
                "INSERT INTO restore_findings (id, provider, charge, refund, order_id, amount_minor, currency, state)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE"
                        + " state = IF(state = 'failed' OR VALUES(state) = 'refunding', state, VALUES(state))",
                Ids.next(),
                provider,
                refund.chargeId(),
                refund.reference(),
                orderId,
                refund.amountMinor(),
                refund.currency(),
                state);
    }

    /** A payment that has all gone back needs no decision, and one whose refund has failed needs a new one. */
    private static void follow(Sql sql, Finding payment, Transaction.Refund refund) {
        if (payment.state() == State.RECORDED || payment.state() == State.SETTLED) {
            return;
        }
        boolean oursIsOver = payment.refundId() != null
                && Ids.REFUND.format(payment.refundId()).equals(refund.refundId())
                && refund.state() != Transaction.RefundState.PENDING;
        if (payment.refundsMinor(sql, "state = 'refunded'") >= payment.amountMinor()) {
            end(sql, payment, State.REFUNDED, null);
        } else if (oursIsOver || payment.state() == State.REFUNDED) {
            end(sql, payment, State.UNDECIDED, refund.failure().isEmpty() ? null : refund.failure());
        }
    }

    /** No call about the payment is due any more. */
    static void end(Sql sql, Finding payment, State state, @Nullable String failure) {
        sql.update(
                "UPDATE restore_findings SET state = ?, failure = " + Finding.FITTED + ", due_at = NULL WHERE id = ?",
                state,
                failure,
                payment.id());
    }
}
