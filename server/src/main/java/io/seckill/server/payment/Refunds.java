package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.Refund;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.List;

/** Records that the merchant has given a payment back, whole. Calls block, and a repeat changes nothing. */
public record Refunds(Database database, Ledger ledger) {

    Payment ofOrder(OrderId id, Refund refund) {
        return make(
                database.call(sql -> PaymentRow.of(sql, List.of(id)).stream()
                        .filter(PaymentRow::paidItsOrder)
                        .findFirst()
                        .orElseThrow(() -> OrderRow.find(sql, id).isPresent()
                                ? new Refusal(ErrorCode.WRONG_STATE, "The order has not been paid")
                                : Refusal.notFound("order"))),
                refund);
    }

    Payment ofPayment(long id, Refund refund) {
        return make(
                database.call(sql -> PaymentRow.find(sql, id)).orElseThrow(() -> Refusal.notFound("payment")), refund);
    }

    private Payment make(PaymentRow payment, Refund refund) {
        if (refund.restock() && !payment.paidItsOrder()) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE, "This payment did not pay its order, so refunding it frees no units");
        }
        return ledger.onSale(payment.orderId().saleId(), (books, sale) -> {
            Sql sql = books.sql();
            if (payment.paidItsOrder()) {
                refundOrder(books, sale, OrderRow.find(sql, payment.orderId()).orElseThrow(), refund.restock());
            }
            sql.update(
                    "UPDATE payments SET state = 'refunded', refunded_at = ? WHERE id = ? AND state <> 'refunded'",
                    books.nowMillis(),
                    payment.id());
            return PaymentRow.find(sql, payment.id()).orElseThrow().show();
        });
    }

    private static void refundOrder(Books books, SaleRow sale, OrderRow order, boolean restock) {
        if (order.status() == OrderStatus.PAID) {
            books.refund(sale, order, restock);
        } else if (order.live() == restock) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "The order has been refunded already, " + (restock ? "without" : "with") + " a restock");
        }
    }
}
