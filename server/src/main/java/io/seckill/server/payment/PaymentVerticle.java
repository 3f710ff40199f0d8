package io.seckill.server.payment;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.server.books.Effect;
import io.seckill.server.books.EventKind;
import io.seckill.server.books.Money;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.Standing;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Isolation;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.platform.Troubles;
import io.seckill.server.stock.GateKeeper;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records each payment once: it pays its order or is owed back. The decision is made under the lock of the sale's
 * books, as an expiry's is, and payments that arrive together share that lock and one commit.
 */
public final class PaymentVerticle extends DeskVerticle {
    private static final int MAX_BATCH = 64;
    private static final int MAX_WAITING = 4096;
    private static final Refusal QUEUED = new Refusal(ErrorCode.ORDER_QUEUED);
    private static final Refusal NO_SUCH_ORDER = Refusal.notFound("order");

    private record Reported(OrderId orderId, NewPayment payment, PaymentSource source) {}

    private sealed interface Verdict {
        record Recorded(Receipt receipt) implements Verdict {}

        record Refused(Refusal refusal) implements Verdict {}

        /** The order is queued, or was never issued. */
        record Absent() implements Verdict {}

        /** Its sale may be stuck, and is kept out of the batches. */
        record Apart() implements Verdict {}
    }

    private final Inbox inbox;
    private final Ledger patientLedger;
    private final Ledger ledger;
    private final Outboxes outboxes;
    private final Isolation isolation = desk.isolation("Recording a payment", 4);
    private final Batcher<Reported, Verdict> batcher = desk.batcher(MAX_BATCH, MAX_WAITING, this::enterTogether);

    /** It has a connection of its own, so that no queue of reports keeps a payment waiting until its hold has lapsed. */
    public PaymentVerticle(MySql server, GateKeeper keeper, Ledger shared, Outboxes outboxes, Troubles troubles) {
        super(new Desk(troubles));
        this.outboxes = outboxes;
        patientLedger = shared;
        ledger = keeper.ledger(server.impatientDatabase(1));
        inbox = desk.inbox(4, MAX_WAITING);
    }

    Future<Receipt> record(OrderId orderId, NewPayment payment, PaymentSource source) {
        if (payment.currency() != null && !payment.currency().matches("[A-Za-z]{3}")) {
            throw Refusal.badField("currency", "must be an ISO 4217 code, such as CNY or USD");
        }
        Reported reported = new Reported(orderId, payment, source);
        return ask(reported)
                .compose(verdict -> verdict instanceof Verdict.Absent
                        ? inbox.submit(() -> outboxes.mayHold(orderId))
                                .compose(queued ->
                                        ask(reported).map(again -> receipt(again, queued ? QUEUED : NO_SUCH_ORDER)))
                        : Future.succeededFuture(receipt(verdict, QUEUED)));
    }

    private static Receipt receipt(Verdict verdict, Refusal whenAbsent) {
        return switch (verdict) {
            case Verdict.Recorded(Receipt receipt) -> receipt;
            case Verdict.Refused(Refusal refusal) -> throw refusal;
            case Verdict.Absent _, Verdict.Apart _ -> throw whenAbsent;
        };
    }

    private Future<Verdict> ask(Reported reported) {
        return batcher.ask(reported)
                .compose(verdict -> verdict instanceof Verdict.Apart
                        ? isolation.alone(
                                reported.orderId.saleId(),
                                () -> patientLedger
                                        .transaction(books -> enterAll(books, List.of(reported)))
                                        .getFirst())
                        : Future.succeededFuture(verdict));
    }

    private List<Verdict> enterTogether(List<Reported> batch) {
        Set<Long> apart = Set.copyOf(isolation.suspects());
        List<Reported> together = batch.stream()
                .filter(each -> !apart.contains(each.orderId.saleId()))
                .toList();
        try {
            Iterator<Verdict> verdicts = together.isEmpty()
                    ? Collections.emptyIterator()
                    : ledger.transaction(books -> enterAll(books, together)).iterator();
            return batch.stream()
                    .map(each -> apart.contains(each.orderId.saleId()) ? new Verdict.Apart() : verdicts.next())
                    .toList();
        } catch (RuntimeException e) {
            isolation.blame(together.stream().map(each -> each.orderId.saleId()).toList(), e);
            return Collections.nCopies(batch.size(), new Verdict.Apart());
        }
    }

    private static List<Verdict> enterAll(Books books, List<Reported> batch) {
        books.lockSales(
                batch.stream().map(reported -> reported.orderId.saleId()).collect(Collectors.toSet()));
        Map<OrderId, OrderRow> untouched = OrderRow.findAll(
                books.sql(), batch.stream().map(Reported::orderId).toList());
        List<Verdict> verdicts = new ArrayList<>();
        for (Reported reported : batch) {
            verdicts.add(books.find(reported.orderId.saleId())
                    .map(sale -> enter(books, sale, reported, untouched.remove(reported.orderId)))
                    .orElse(new Verdict.Refused(NO_SUCH_ORDER)));
        }
        return verdicts;
    }

    /** The order is read again unless it is given, as it is for its first payment in a batch. */
    private static Verdict enter(Books books, SaleRow sale, Reported reported, @Nullable OrderRow known) {
        Sql sql = books.sql();
        OrderId id = reported.orderId;
        OrderRow order = known != null ? known : OrderRow.find(sql, id).orElse(null);
        if (order == null && Standing.inLedger(sql, List.of(id)).get(0) instanceof Standing.Absent) {
            return new Verdict.Absent();
        }
        NewPayment given = reported.payment;
        String currency = requireNonNullElse(given.currency(), sale.currency()).toUpperCase(Locale.ROOT);
        Money.Verdict verdict =
                Money.payment(sale, order == null ? null : order.booked(), given.amountMinor(), currency);
        OwedReason reason = verdict instanceof Money.Verdict.Owed owed ? owed.reason() : null;
        PaymentRow payment = new PaymentRow(
                Ids.next(),
                id,
                given.reference().strip(),
                reason == null ? PaymentState.KEPT : PaymentState.OWED,
                reason,
                given.amountMinor(),
                given.shippingMinor(),
                given.taxMinor(),
                currency,
                reported.source,
                books.nowMillis(),
                null);
        try {
            payment.insert(sql, !sale.policy().charges());
        } catch (SqlFault e) {
            if (!e.isDuplicate()) {
                throw e;
            }
            return repeat(sql, payment, !sale.policy().charges());
        }
        if (verdict instanceof Money.Verdict.Pays(List<Effect> effects)) {
            books.apply(sale, effects);
        } else {
            books.note(EventKind.ORDER_REFUND_DUE, sale, id.serial(), id.serial(), Ids.PAYMENT.format(payment.id()));
        }
        return new Verdict.Recorded(payment.receipt());
    }

    private static Verdict repeat(Sql sql, PaymentRow payment, boolean rehearsal) {
        Optional<PaymentRow> first = sql.first(
                "SELECT * FROM payments WHERE reference = ? AND rehearsal = ?",
                PaymentRow::read,
                payment.reference(),
                rehearsal);
        if (first.isEmpty()) {
            // Another node drew the same id.
            return new Verdict.Refused(new Refusal(ErrorCode.UNAVAILABLE));
        }
        return first.get().sameContentAs(payment)
                ? new Verdict.Recorded(first.get().receipt())
                : new Verdict.Refused(new Refusal(
                        ErrorCode.REFERENCE_REUSED,
                        "The reference belongs to a payment for " + first.get().orderId()
                                + " that differs from this one"));
    }
}
