package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.server.delivery.Details;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a batch of payments means for the attempts of their orders. */
final class PaidAttempts {

    private final Books books;
    private final Map<Long, AttemptState> paid = new HashMap<>();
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
        paid.put(attempt.id(), attempt.state());
        if (payment.paidItsOrder()) {
            payers.add(attempt.id());
        } else {
            otherOrders.add(payment.orderId());
            goingBack.add(payment);
        }
    }

    void addRepeat(AttemptRow attempt) {
        paid.put(attempt.id(), attempt.state());
        otherOrders.add(attempt.orderId());
    }

    /** After the payments and their orders have been written. Unless it is to look, it trusts that an open attempt still is. */
    void write(boolean lookUp) {
        Sql sql = books.sql();
        boolean allWereOpen = !lookUp && paid.values().stream().allMatch(AttemptState.OPEN::equals);
        if (allWereOpen && !paid.isEmpty()) {
            sql.deferExpecting(paid.size(), markPaid("state = 'open'"));
        } else if (!paid.isEmpty()) {
            // The address may have changed since such an attempt, and the parcel goes where its fee was paid for.
            AttemptRow.where(sql, "id IN " + Sql.in(paid.keySet()) + " AND state = 'superseded'").stream()
                    .filter(attempt -> payers.contains(attempt.id())
                            && attempt.frozen().details().address() != null)
                    .forEach(attempt -> Details.replace(
                            sql, attempt.orderId(), attempt.frozen().details()));
            sql.defer(markPaid("state <> 'paid'"));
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

    private String markPaid(String condition) {
        return "UPDATE payment_attempts FORCE INDEX (PRIMARY) SET state = 'paid', " + AttemptRow.OVER + " WHERE id IN "
                + Sql.in(paid.keySet()) + " AND " + condition;
    }
}
