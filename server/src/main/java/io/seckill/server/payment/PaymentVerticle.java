package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.Receipt;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Cashier.Reported;
import io.seckill.server.payment.Cashier.Verdict;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Isolation;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Troubles;
import io.seckill.server.stock.GateKeeper;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Records each payment once: it pays its order or is owed back. The decision is made under the lock of the sale's
 * books, as an expiry's is, and payments that arrive together share that lock and one commit.
 */
public final class PaymentVerticle extends DeskVerticle {
    private static final int MAX_BATCH = 500;
    private static final int MAX_WAITING = 4096;
    private static final Refusal QUEUED = new Refusal(ErrorCode.ORDER_QUEUED);
    private static final Pattern CURRENCY = Pattern.compile("[A-Za-z]{3}");
    private static final Entered APART = new Entered(new Verdict.Apart(), Future.succeededFuture());

    /** A verdict is given once the gates have been told, which the next batch does not wait for. */
    private record Entered(Verdict verdict, Future<?> told) {}

    private final Inbox inbox;
    private final Inbox tellings = desk.inbox(1, MAX_WAITING);
    private final Ledger patientLedger;
    private final Ledger ledger;
    private final Outboxes outboxes;
    private final Isolation isolation = desk.isolation("Recording a payment", 4);
    private final Batcher<Reported, Entered> batcher = desk.batcher(MAX_BATCH, MAX_WAITING, this::enterTogether);

    /** It has connections of its own, so that no queue of reports keeps a payment waiting until its hold has lapsed. */
    public PaymentVerticle(MySql server, GateKeeper keeper, Ledger shared, Outboxes outboxes, Troubles troubles) {
        super(new Desk(troubles));
        this.outboxes = outboxes;
        patientLedger = shared;
        ledger = keeper.ledger(server.impatientDatabase(2));
        inbox = desk.inbox(4, MAX_WAITING);
    }

    Future<Receipt> record(OrderId orderId, NewPayment payment, PaymentSource source) {
        if (payment.currency() != null && !CURRENCY.matcher(payment.currency()).matches()) {
            throw Refusal.badField("currency", "must be an ISO 4217 code, such as CNY or USD");
        }
        return record(new Reported(orderId, payment, source)).map(PaymentRow::receipt);
    }

    Future<PaymentRow> record(Reported reported) {
        return ask(reported)
                .compose(verdict -> verdict instanceof Verdict.Absent
                        ? inbox.submit(() -> outboxes.mayHold(reported.orderId()))
                                .compose(queued -> ask(reported)
                                        .map(again -> payment(again, queued ? QUEUED : Cashier.NO_SUCH_ORDER)))
                        : Future.succeededFuture(payment(verdict, QUEUED)));
    }

    private static PaymentRow payment(Verdict verdict, Refusal whenAbsent) {
        return switch (verdict) {
            case Verdict.Recorded(PaymentRow payment) -> payment;
            case Verdict.Refused(Refusal refusal) -> throw refusal;
            case Verdict.Absent _, Verdict.Apart _ -> throw whenAbsent;
        };
    }

    private Future<Verdict> ask(Reported reported) {
        return batcher.ask(reported)
                .compose(entered -> Futures.onCaller(entered.told).map(entered.verdict))
                .compose(verdict -> verdict instanceof Verdict.Apart
                        ? isolation.alone(
                                reported.orderId().saleId(),
                                () -> Cashier.enter(patientLedger, List.of(reported), Runnable::run)
                                        .getFirst())
                        : Future.succeededFuture(verdict));
    }

    private List<Entered> enterTogether(List<Reported> batch) {
        Set<Long> apart = Set.copyOf(isolation.suspects());
        List<Reported> together = batch.stream()
                .filter(each -> !apart.contains(each.orderId().saleId()))
                .toList();
        Promise<Boolean> told = Promise.promise();
        try {
            Iterator<Verdict> verdicts = together.isEmpty()
                    ? Collections.emptyIterator()
                    : Cashier.enter(ledger, together, task -> tell(task, told)).iterator();
            return batch.stream()
                    .map(each -> apart.contains(each.orderId().saleId())
                            ? APART
                            : new Entered(verdicts.next(), told.future()))
                    .toList();
        } catch (RuntimeException e) {
            isolation.blame(
                    together.stream().map(each -> each.orderId().saleId()).toList(), e);
            return Collections.nCopies(batch.size(), APART);
        }
    }

    /** The payments are stored whatever becomes of this: the gates' own sweep tells them too. */
    private void tell(Runnable task, Promise<Boolean> told) {
        tellings.submit(() -> {
                    task.run();
                    return true;
                })
                .otherwise(false)
                .onComplete(told);
    }
}
