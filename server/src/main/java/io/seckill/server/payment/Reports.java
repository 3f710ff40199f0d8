package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.AttemptState;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The one way by which a provider's word reaches the books, whether a notice, the shopper's return, a poll or its list brought it. */
final class Reports {

    private static final int LOOKUPS_PER_QUERY = 500;
    private static final int MAX_LOOKUPS = 4096;

    interface Witness {
        void saw(Provider provider, Transaction transaction, Taken taken);
    }

    /** Only a restored shop has one. */
    volatile Witness witness = (_, _, _) -> {};

    private final Database database;
    private final PaymentVerticle payments;
    private final Refunds refunds;
    private final Disputes disputes;
    private final Batcher<Long, Optional<AttemptRow>> attempts;

    Reports(Database database, Desk desk, PaymentVerticle payments, Refunds refunds, Disputes disputes) {
        this.database = database;
        this.payments = payments;
        this.refunds = refunds;
        this.disputes = disputes;
        attempts = desk.spacedBatcher(LOOKUPS_PER_QUERY, MAX_LOOKUPS, this::findAttempts);
    }

    /** Returns once it is stored. Awaits. */
    Taken take(Provider provider, Transaction transaction) {
        Taken taken = switch (transaction) {
            case Transaction.Charge charge -> takeCharge(provider, charge);
            case Transaction.Refund refund ->
                paymentOf(provider, refund)
                        .map(payment -> refunds.take(payment, refund))
                        .orElse(Taken.FOREIGN);
            case Transaction.Dispute dispute ->
                paymentOf(provider, dispute)
                        .map(payment -> disputes.take(payment, dispute))
                        .orElse(Taken.FOREIGN);
        };
        witness.saw(provider, transaction, taken);
        return taken;
    }

    Optional<PaymentRow> paymentOf(Provider provider, Transaction transaction) {
        return database.call(sql -> PaymentRow.ofCharge(sql, provider.name(), transaction.chargeId()));
    }

    private Taken takeCharge(Provider provider, Transaction.Charge charge) {
        AttemptRow attempt = attempts.ask(Ids.ATTEMPT.parse(charge.attemptId()))
                .await()
                .filter(found -> found.madeWith(provider))
                .orElse(null);
        if (attempt == null) {
            return Taken.FOREIGN;
        }
        Optional<PaymentRow> known =
                attempt.state() == AttemptState.PAID ? paymentOf(provider, charge) : Optional.empty();
        if (known.isPresent()) {
            return known.get().totalMinor() == charge.amountMinor()
                            && known.get().currency().equals(charge.currency())
                            && known.get().orderId().equals(attempt.orderId())
                    ? Taken.KNOWN
                    : Taken.DIFFERS;
        }
        payments.record(Cashier.Reported.of(attempt, charge)).await();
        return Taken.RECORDED;
    }

    private List<Optional<AttemptRow>> findAttempts(List<Long> ids) {
        Map<Long, AttemptRow> found = database.call(sql -> AttemptRow.where(sql, "id IN " + Sql.in(ids))).stream()
                .collect(Collectors.toMap(AttemptRow::id, attempt -> attempt));
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }
}
