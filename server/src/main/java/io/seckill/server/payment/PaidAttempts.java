package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.server.delivery.Details;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a batch of payments means for the attempts of their orders. */
final class PaidAttempts {

    private final Books books;
    private final Set<Long> paid = new HashSet<>();
    private final List<Long> payers = new ArrayList<>();
    private final List<OrderId> paidOrders = new ArrayList<>();
    private final List<OrderId> otherOrders = new ArrayList<>();
    private final List<PaymentRow> goingBack = new ArrayList<>();

    PaidAttempts(Books books) {
        this.books = books;
    }

    void add(PaymentRow payment, @Nullable AttemptRow attempt) {
        if (payment.paidItsOrder()) {
            paidOrders.add(payment.orderId());
        }
        if (attempt == null) {
            return;
        }
        paid.add(attempt.id());
        if (payment.paidItsOrder()) {
            payers.add(attempt.id());
        } else {
            otherOrders.add(payment.orderId());
            goingBack.add(payment);
        }
    }

    void addRepeat(AttemptRow attempt) {
        paid.add(attempt.id());
        otherOrders.add(attempt.orderId());
    }

    /** After the payments and their orders have been written. */
    void write() {
        Sql sql = books.sql();
        boolean allWereOpen = paid.isEmpty() || markPaid(sql, "state = 'open'") == paid.size();
        if (!allWereOpen) {
            // The address may have changed since such an attempt, and the parcel goes where its fee was paid for.
            AttemptRow.where(sql, "id IN " + Sql.in(paid) + " AND state = 'superseded'").stream()
                    .filter(attempt -> payers.contains(attempt.id())
                            && attempt.frozen().details().address() != null)
                    .forEach(attempt -> Details.replace(
                            sql, attempt.orderId(), attempt.frozen().details()));
            markPaid(sql, "state <> 'paid'");
        }
        // An order has one attempt under way at most, so one that was paid through it has none left to close.
        if (!paidOrders.isEmpty() && !(allWereOpen && payers.size() == paidOrders.size())) {
            HoldsBeingPaid.askToClose(sql, OrderId.condition(paidOrders), books.nowMillis());
        }
        if (!otherOrders.isEmpty()) {
            HoldsBeingPaid.setTimers(sql, otherOrders);
        }
        goingBack.stream()
                .filter(payment -> payment.totalMinor() > 0)
                .forEach(payment ->
                        RefundRow.insert(books, Ids.next(), payment, RefundOrigin.AUTOMATIC, payment.parts(), false));
    }

    private int markPaid(Sql sql, String condition) {
        return sql.update("UPDATE payment_attempts FORCE INDEX (PRIMARY) SET state = 'paid', " + AttemptRow.OVER
                + " WHERE id IN " + Sql.in(paid) + " AND " + condition);
    }
}
