package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.EventKind;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.Standing;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.platform.Workers;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records each payment once: it pays its order or is owed back. The decision is made under the lock of the sale's
 * books, as an expiry's is, and payments that arrive together share that lock and one commit.
 */
public final class Payments {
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
    }

    private final Platform platform;
    private final Outboxes outboxes;
    private final Batcher<Reported, Verdict> batcher;

    public Payments(Platform platform, Ledger ledger, Outboxes outboxes) {
        this.platform = platform;
        this.outboxes = outboxes;
        // A thread of its own, so that no queue of reports keeps a payment waiting until its hold has lapsed.
        Workers writer = platform.own(new Workers("payments", 1, 1));
        batcher = new Batcher<>(
                MAX_BATCH,
                MAX_WAITING,
                batch -> writer.supply(() -> ledger.transaction(books -> enterAll(books, batch))));
    }

    Future<Receipt> record(OrderId orderId, NewPayment payment, PaymentSource source) {
        if (payment.currency() != null && !payment.currency().matches("[A-Za-z]{3}")) {
            throw Refusal.badField("currency", "must be an ISO 4217 code, such as CNY or USD");
        }
        Reported reported = new Reported(orderId, payment, source);
        return batcher.ask(reported)
                .compose(verdict -> verdict instanceof Verdict.Absent
                        ? platform.workers()
                                .submit(() -> outboxes.mayHold(orderId))
                                .compose(queued -> batcher.ask(reported)
                                        .map(again -> receipt(again, queued ? QUEUED : NO_SUCH_ORDER)))
                        : Future.succeededFuture(receipt(verdict, QUEUED)));
    }

    private static Receipt receipt(Verdict verdict, Refusal whenAbsent) {
        if (verdict instanceof Verdict.Recorded recorded) {
            return recorded.receipt;
        }
        throw verdict instanceof Verdict.Refused refused ? refused.refusal : whenAbsent;
    }

    private static List<Verdict> enterAll(Books books, List<Reported> batch) {
        books.lockSales(
                batch.stream().map(reported -> reported.orderId.saleId()).collect(Collectors.toSet()));
        List<Verdict> verdicts = new ArrayList<>();
        for (Reported reported : batch) {
            verdicts.add(books.find(reported.orderId.saleId())
                    .map(sale -> enter(books, sale, reported))
                    .orElse(new Verdict.Refused(NO_SUCH_ORDER)));
        }
        return verdicts;
    }

    private static Verdict enter(Books books, SaleRow sale, Reported reported) {
        Sql sql = books.sql();
        OrderId id = reported.orderId;
        OrderRow order = OrderRow.find(sql, id).orElse(null);
        if (order == null && Standing.inLedger(sql, List.of(id)).get(0) instanceof Standing.Absent) {
            return new Verdict.Absent();
        }
        NewPayment given = reported.payment;
        String currency = requireNonNullElse(given.currency(), sale.currency()).toUpperCase(Locale.ROOT);
        OwedReason reason = whyOwed(sale, order, given.amountMinor(), currency);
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
            payment.insert(sql, sale.rehearsal());
        } catch (SqlFault e) {
            if (!e.isDuplicate()) {
                throw e;
            }
            return repeat(sql, payment, sale.rehearsal());
        }
        if (reason == null) {
            books.pay(sale, requireNonNull(order));
        } else {
            books.note(EventKind.ORDER_REFUND_DUE, sale, id.serial(), id.serial(), Ids.PAYMENT.format(payment.id()));
        }
        return new Verdict.Recorded(payment.receipt());
    }

    /** The order is null where it was lost with its gate. */
    private static @Nullable OwedReason whyOwed(
            SaleRow sale, @Nullable OrderRow order, long amountMinor, String currency) {
        if (order == null || order.status() != OrderStatus.HELD) {
            return order != null && order.status() == OrderStatus.PAID ? OwedReason.SECOND : OwedReason.LATE;
        }
        if (!currency.equals(sale.currency())) {
            return OwedReason.WRONG_CURRENCY;
        }
        return amountMinor == order.quantity() * sale.priceMinor() ? null : OwedReason.WRONG_AMOUNT;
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
