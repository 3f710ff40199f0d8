package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.PaymentSource;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way by which a provider's word reaches the books, whether a notice, the shopper's return, a poll or its list brought it. */
final class Reports {

    private static final int LOOKUPS_PER_QUERY = 500;
    private static final int MAX_LOOKUPS = 4096;
    private static final int AT_ONCE = 64;

    interface Witness {
        void saw(Provider provider, Transaction transaction, Taken taken);
    }

    /** Only a restored shop has one. */
    volatile @Nullable Witness witness;

    private final Database database;
    private final Inbox inbox;
    private final PaymentVerticle payments;
    private final Refunds refunds;
    private final Disputes disputes;
    private final Batcher<Long, Optional<Charged>> attempts;

    Reports(Database database, Desk desk, PaymentVerticle payments, Refunds refunds, Disputes disputes) {
        this.database = database;
        inbox = desk.inbox(AT_ONCE, MAX_LOOKUPS);
        this.payments = payments;
        this.refunds = refunds;
        this.disputes = disputes;
        attempts = desk.batcher(LOOKUPS_PER_QUERY, MAX_LOOKUPS, ids -> database.call(sql -> Charged.findAll(sql, ids)));
    }

    /** Returns once it is stored. Awaits. */
    Taken take(Provider provider, Transaction transaction) {
        return submit(provider, transaction).await();
    }

    /** Succeeds once it is stored. A new payment, of which a crowd brings many, goes from batch to batch with no thread. */
    Future<Taken> submit(Provider provider, Transaction transaction) {
        Future<Taken> stored = switch (transaction) {
            case Transaction.Charge charge -> takeCharge(provider, charge);
            case Transaction.Refund refund -> withPayment(provider, refund, payment -> refunds.take(payment, refund));
            case Transaction.Dispute dispute ->
                withPayment(provider, dispute, payment -> disputes.take(provider.name(), payment, dispute));
        };
        Witness present = witness;
        return present == null
                ? stored
                : stored.compose(taken -> inbox.submit(() -> {
                    present.saw(provider, transaction, taken);
                    return taken;
                }));
    }

    Optional<PaymentRow> paymentOf(Transaction transaction) {
        return database.call(sql -> PaymentRow.ofCharge(sql, transaction.chargeId()));
    }

    /** A dispute also finds a charge that staff entered wrongly, since the order that it paid must not be shipped. */
    private Future<Taken> withPayment(Provider provider, Transaction transaction, Function<PaymentRow, Taken> work) {
        return inbox.submit(() -> paymentOf(transaction)
                .filter(payment -> payment.source() == Columns.source(provider.name())
                        || (payment.source() == PaymentSource.STAFF && transaction instanceof Transaction.Dispute))
                .map(work)
                .orElse(Taken.FOREIGN));
    }

    private Future<Taken> takeCharge(Provider provider, Transaction.Charge charge) {
        return attempts.ask(Ids.ATTEMPT.parse(charge.attemptId())).compose(found -> {
            Charged charged =
                    found.filter(each -> each.attempt().madeWith(provider)).orElse(null);
            if (charged == null) {
                return Future.succeededFuture(Taken.FOREIGN);
            }
            return charged.attempt().state() != AttemptState.PAID
                    ? record(charged, charge)
                    : inbox.submit(() -> paymentOf(charge))
                            .compose(known -> known.map(payment -> Future.succeededFuture(
                                            fits(payment, charged, charge) ? Taken.KNOWN : Taken.DIFFERS))
                                    .orElseGet(() -> record(charged, charge)));
        });
    }

    /** A charge that is news to its attempt may be in the books already, entered by hand. */
    private Future<Taken> record(Charged charged, Transaction.Charge charge) {
        return payments.record(Cashier.Reported.of(charged, charge))
                .map(payment -> fits(payment, charged, charge) ? Taken.RECORDED : Taken.DIFFERS);
    }

    private static boolean fits(PaymentRow payment, Charged charged, Transaction.Charge charge) {
        return payment.is(charged.attempt().orderId(), charge.amountMinor(), charge.currency());
    }
}
