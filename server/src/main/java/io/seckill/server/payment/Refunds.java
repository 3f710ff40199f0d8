package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;

import io.seckill.model.payment.Payment;
import io.seckill.model.payment.Refund;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.BookedPayment;
import io.seckill.server.books.Money;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.List;

/** Records that the merchant has given a payment back, whole. Calls block, and a repeat changes nothing. */
public record Refunds(Database database, Ledger ledger) {

    Payment ofOrder(OrderId id, Refund refund) {
        return ledger.onSale(id.saleId(), (books, sale) -> {
            OrderRow order = OrderRow.find(books.sql(), id).orElseThrow(() -> Refusal.notFound("order"));
            List<BookedPayment> payments = payments(books.sql(), id);
            books.apply(sale, Money.refundOrder(books.of(sale), order.booked(), payments, refund.restock()));
            return find(books.sql(), requireNonNull(Money.payer(payments)).id()).show();
        });
    }

    Payment ofPayment(long id, Refund refund) {
        OrderId orderId = database.call(sql -> find(sql, id)).orderId();
        return ledger.onSale(orderId.saleId(), (books, sale) -> {
            Sql sql = books.sql();
            BookedOrder order =
                    OrderRow.find(sql, orderId).map(OrderRow::booked).orElse(null);
            books.apply(
                    sale,
                    Money.refundPayment(
                            books.of(sale),
                            order,
                            payments(sql, orderId),
                            find(sql, id).booked(),
                            refund.restock()));
            return find(sql, id).show();
        });
    }

    private static PaymentRow find(Sql sql, long id) {
        return PaymentRow.find(sql, id).orElseThrow(() -> Refusal.notFound("payment"));
    }

    private static List<BookedPayment> payments(Sql sql, OrderId id) {
        return PaymentRow.of(sql, List.of(id)).stream().map(PaymentRow::booked).toList();
    }
}
