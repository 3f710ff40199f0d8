package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.model.payment.RefundState;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import java.util.Optional;

/** Sends a pending refund, or looks it up: always so before it is sent again, and until it has arrived. Calls await. */
record RefundCalls(Database database, Clock clock, PublicUrl publicUrl, ProviderHealth health, Refunds refunds) {

    private static final long SHORTEST_PAUSE_MILLIS = 2000;
    private static final long LONGEST_PAUSE_MILLIS = 3_600_000;

    void call(Provider provider, long id) {
        RefundRow refund = database.call(sql -> RefundRow.find(sql, id)).orElseThrow();
        if (refund.state() != RefundState.PENDING) {
            return;
        }
        if (refund.origin() == RefundOrigin.PROVIDER) {
            // It has no id of ours to be looked up by. Its notice or the daily comparison settles it.
            database.update("UPDATE refunds SET due_at = NULL WHERE id = ?", id);
            return;
        }
        PaymentRow payment = refunds.find(refund.paymentId());
        RefundTerms terms = new RefundTerms(
                Ids.REFUND.format(id),
                payment.reference(),
                payment.totalMinor(),
                refund.amountMinor(),
                refund.currency(),
                publicUrl.base() + Providers.noticePath(provider.name()));
        if (!refund.sent()) {
            database.update("UPDATE refunds SET sent = TRUE WHERE id = ?", id);
            send(provider, refund, payment, terms);
        } else if (health.note(provider, provider.findRefund(terms))
                instanceof Outcome.Done<Optional<Transaction.Refund>>(Optional<Transaction.Refund> found)) {
            found.ifPresent(report -> refunds.take(payment, report));
            comeBack(refund, found.isPresent() || refund.reference() != null);
        } else {
            comeBack(refund, true);
        }
    }

    private void send(Provider provider, RefundRow refund, PaymentRow payment, RefundTerms terms) {
        switch (provider.refund(terms)) {
            // That is about this refund, and says nothing of the provider's health.
            case Outcome.Refused<Transaction.Refund>(String reason) -> refunds.refused(refund, reason);
            case Outcome<Transaction.Refund> outcome -> {
                if (health.note(provider, outcome)
                        instanceof Outcome.Done<Transaction.Refund>(Transaction.Refund report)) {
                    refunds.take(payment, report);
                }
                comeBack(refund, true);
            }
        }
    }

    /** One that the provider has never accepted is sent at its next turn. */
    private void comeBack(RefundRow refund, boolean mayBeKnown) {
        long nowMillis = clock.millis();
        long pauseMillis =
                Math.clamp((nowMillis - refund.createdAt()) / 3, SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS);
        database.update(
                "UPDATE refunds SET sent = ?, due_at = ?, busy_until = 0 WHERE id = ? AND state = 'pending'",
                mayBeKnown,
                nowMillis + (mayBeKnown ? pauseMillis : 0),
                refund.id());
    }
}
