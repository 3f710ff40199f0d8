package io.seckill.server.backup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.backup.Decision;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.CatchUp;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Carries out what staff decide about a payment that has no order. Calls await. */
public record Decisions(
        Database database, Clock clock, Providers providers, CatchUp catchUp, Findings findings, PublicUrl publicUrl) {
    private static final int REFUNDS_PER_ROUND = 100;

    /** A refund is its node's alone for longer than both its calls can take, and is then looked up again. */
    private static final Duration NEXT_LOOK = Duration.ofSeconds(90);

    /** A repeat changes nothing. */
    LaterTransaction decide(long id, Decision decision) {
        switch (decision.action()) {
            case SETTLE ->
                database.write(sql -> undecided(sql, id, State.SETTLED)
                        .ifPresent(payment -> Findings.end(sql, payment, State.SETTLED, null)));
            case REFUND ->
                database.write(sql -> undecided(sql, id, State.REFUNDING, State.REFUNDED)
                        .ifPresent(payment -> queueRefund(sql, payment)));
            case ATTACH ->
                attach(
                        id,
                        OrderId.parse(requireNonNullElse(decision.orderId(), "").strip())
                                .orElseThrow(() -> Refusal.badField("orderId", "must be an order's id")));
        }
        return database.call(sql -> lock(sql, id)).show();
    }

    private static Finding lock(Sql sql, long id) {
        return Finding.where(sql, "id = ? AND refund = '' FOR UPDATE", id).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("payment"));
    }

    /** Empty if it is already in one of the states that this decision leads to. */
    private static Optional<Finding> undecided(Sql sql, long id, State... outcomes) {
        Finding payment = lock(sql, id);
        if (payment.state() != State.UNDECIDED && !List.of(outcomes).contains(payment.state())) {
            throw new Refusal(ErrorCode.WRONG_STATE, "The payment is already " + Json.name(payment.state()));
        }
        return Optional.of(payment).filter(found -> found.state() == State.UNDECIDED);
    }

    private Provider providerOf(Finding payment) {
        return providers
                .get(payment.provider())
                .orElseThrow(() ->
                        new Refusal(ErrorCode.WRONG_STATE, payment.provider().title() + "'s keys are not set"));
    }

    private void queueRefund(Sql sql, Finding payment) {
        providerOf(payment);
        long leftMinor = payment.amountMinor() - payment.refundsMinor(sql, "state <> 'failed'");
        if (leftMinor <= 0) {
            throw new Refusal(ErrorCode.WRONG_STATE, "All of the payment is already on its way back");
        }
        sql.update(
                "UPDATE restore_findings SET state = 'refunding', failure = NULL, refund_id = ?, refund_minor = ?, due_at = 0 WHERE id = ?",
                Ids.next(),
                leftMinor,
                payment.id());
    }

    /** The decision and the payment's attempt are stored together, so no other decision can come between. */
    private void attach(long id, OrderId order) {
        Finding payment = database.call(sql -> lock(sql, id));
        Provider provider = providerOf(payment);
        Transaction.Charge charge = new Transaction.Charge(
                payment.charge(),
                Ids.ATTEMPT.format(requireNonNull(payment.attemptId())),
                payment.amountMinor(),
                payment.currency());
        database.write(sql -> {
            if (order.toString().equals(lock(sql, id).orderId())) {
                return;
            }
            if (undecided(sql, id).orElseThrow().refundsMinor(sql, "state <> 'failed'") > 0) {
                throw new Refusal(ErrorCode.WRONG_STATE, "Some of the payment has gone back, so it can pay no order");
            }
            catchUp.adopt(sql, provider, charge, order);
            sql.update(
                    "UPDATE restore_findings SET state = 'recorded', order_id = ? WHERE id = ?", order.toString(), id);
        });
        catchUp.record(provider, charge);
    }

    /** Makes the calls that are due for the refunds that staff have asked for. Not for a shop on standby. */
    public void sendRefunds() {
        String due = "state = 'refunding' AND due_at <= " + clock.millis();
        Job.forEach(
                database.call(sql -> Finding.where(sql, due + " ORDER BY id LIMIT " + REFUNDS_PER_ROUND)), payment -> {
                    if (database.update(
                                    "UPDATE restore_findings SET due_at = ? WHERE id = ? AND " + due,
                                    clock.millis() + NEXT_LOOK.toMillis(),
                                    payment.id())
                            == 1) {
                        send(providerOf(payment), payment);
                    }
                });
    }

    private void send(Provider provider, Finding payment) {
        RefundTerms terms = new RefundTerms(
                Ids.REFUND.format(requireNonNull(payment.refundId())),
                payment.charge(),
                payment.amountMinor(),
                payment.refundMinor(),
                payment.currency(),
                publicUrl.base() + Providers.noticePath(provider.name()));
        if (!(catchUp.paced(provider, () -> provider.findRefund(terms))
                instanceof Outcome.Done<Optional<Transaction.Refund>>(var found))) {
            return;
        }
        Outcome<Transaction.Refund> outcome = found.<Outcome<Transaction.Refund>>map(Outcome.Done::new)
                .orElseGet(() -> catchUp.paced(provider, () -> provider.refund(terms)));
        switch (outcome) {
            case Outcome.Done<Transaction.Refund>(var report) -> findings.sawRefundWithNoOrder(provider.name(), report);
            case Outcome.Refused<Transaction.Refund>(String reason) ->
                database.write(sql -> {
                    if (lock(sql, payment.id()).state() == State.REFUNDING) {
                        Findings.end(sql, payment, State.UNDECIDED, reason);
                    }
                });
            case Outcome.Unknown<Transaction.Refund> _, Outcome.SlowDown<Transaction.Refund> _ -> {}
        }
    }
}
