package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.model.payment.RefundState;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.Effect;
import io.seckill.server.books.Money;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one order's refunds, under the lock of its sale's books. */
record RefundBook(Books books, SaleRow sale, OrderId orderId) {

    Purse purse() {
        return Purse.of(books.sql(), orderId);
    }

    /** Null where it was lost with its gate. */
    @Nullable
    BookedOrder order() {
        return OrderRow.find(books.sql(), orderId).map(OrderRow::booked).orElse(null);
    }

    /** Adds a pending refund, which makes good so much of what failed ones left owing. */
    void add(long id, Purse purse, PaymentRow payment, RefundOrigin origin, long amountMinor, boolean restock) {
        RefundRow.insert(books, id, payment, origin, purse.share(payment, amountMinor), restock);
        long rest = amountMinor;
        for (RefundRow failed : purse.refundsOf(payment)
                .filter(refund -> refund.owedMinor() > 0)
                .toList()) {
            long madeGood = Math.min(rest, failed.owedMinor());
            books.sql().update("UPDATE refunds SET owed_minor = owed_minor - ? WHERE id = ?", madeGood, failed.id());
            rest -= madeGood;
        }
    }

    /** {@link #add} for all of many payments that have no refund yet, and {@link #settle} for those that are only recorded. */
    static void addWhole(Books books, SaleRow sale, List<PaymentRow> payments, boolean restock) {
        List<RefundRow.Draft> drafts = payments.stream()
                .map(payment -> new RefundRow.Draft(
                        Ids.next(),
                        payment,
                        payment.source().builtIn() ? RefundOrigin.STAFF : RefundOrigin.RECORDED,
                        payment.parts(),
                        restock))
                .toList();
        RefundRow.insertAll(books, drafts);
        List<Long> recorded = new ArrayList<>();
        for (RefundRow.Draft draft : drafts) {
            PaymentRow payment = draft.payment();
            if (draft.origin() == RefundOrigin.RECORDED) {
                recorded.add(draft.id());
                books.apply(sale, List.of(new Effect.Repay(payment.id())));
                new RefundBook(books, sale, payment.orderId())
                        .note(WebhookEvent.ORDER_REFUNDED, Ids.REFUND.format(draft.id()));
            } else {
                books.apply(sale, List.of(new Effect.Owe(payment.id())));
            }
        }
        if (!recorded.isEmpty()) {
            books.sql()
                    .update(
                            "UPDATE refunds r STRAIGHT_JOIN payments p ON p.id = r.payment_id SET r.state = ?, r.settled_at = ?,"
                                    + " p.refunded_minor = r.amount_minor WHERE r.id IN " + Sql.in(recorded),
                            RefundState.SUCCEEDED,
                            books.nowMillis());
        }
    }

    /** The refund has arrived, or has failed and is owed again. */
    void settle(long id, RefundState state, @Nullable String failure) {
        Sql sql = books.sql();
        sql.update(
                "UPDATE refunds SET state = ?, failure = ?, settled_at = ?, owed_minor = 0, due_at = NULL WHERE id = ?",
                state,
                Columns.reason(failure),
                books.nowMillis(),
                id);
        Purse purse = purse();
        RefundRow refund = purse.refunds().stream()
                .filter(each -> each.id() == id)
                .findFirst()
                .orElseThrow();
        PaymentRow payment = purse.payment(refund.paymentId());
        long refundedMinor = purse.sum(payment, RefundState.SUCCEEDED);
        sql.update("UPDATE payments SET refunded_minor = ? WHERE id = ?", refundedMinor, payment.id());
        books.apply(sale, Money.afterRefund(purse.booked(payment), refundedMinor));
        if (state == RefundState.SUCCEEDED) {
            note(WebhookEvent.ORDER_REFUNDED, Ids.REFUND.format(id));
            return;
        }
        // It may have failed because the money had gone back another way.
        long owedMinor = Math.clamp(purse.leftMinor(payment) - purse.owedMinor(payment), 0, refund.amountMinor());
        sql.update("UPDATE refunds SET owed_minor = ? WHERE id = ?", owedMinor, id);
    }

    void note(WebhookEvent kind, String detail) {
        books.note(kind, sale, orderId.serial(), orderId.serial(), detail);
    }
}
