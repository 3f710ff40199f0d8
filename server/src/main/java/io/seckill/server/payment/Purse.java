package io.seckill.server.payment;

import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.RefundState;
import io.seckill.server.books.BookedPayment;
import io.seckill.server.books.Money;
import io.seckill.server.books.Parts;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One order's payments and refunds, as they were when read. */
record Purse(List<PaymentRow> payments, List<RefundRow> refunds) {

    static Purse of(Sql sql, OrderId order) {
        return new Purse(PaymentRow.of(sql, List.of(order)), RefundRow.of(sql, order));
    }

    PaymentRow payment(long id) {
        return payments.stream()
                .filter(payment -> payment.id() == id)
                .findFirst()
                .orElseThrow();
    }

    /** The payment that pays the order, or that paid it last. */
    Optional<PaymentRow> payer() {
        return Optional.ofNullable(Money.payer(booked())).map(payer -> payment(payer.id()));
    }

    List<BookedPayment> booked() {
        return payments.stream().map(this::booked).toList();
    }

    BookedPayment booked(PaymentRow payment) {
        return new BookedPayment(
                payment.id(),
                payment.state(),
                payment.reason(),
                payment.amountMinor(),
                payment.currency(),
                payment.totalMinor(),
                leftMinor(payment));
    }

    Stream<RefundRow> refundsOf(PaymentRow payment) {
        return refunds.stream().filter(refund -> refund.paymentId() == payment.id());
    }

    long sum(PaymentRow payment, RefundState state) {
        return refundsOf(payment)
                .filter(refund -> refund.state() == state)
                .mapToLong(RefundRow::amountMinor)
                .sum();
    }

    /** What has neither gone back nor is on its way. */
    long leftMinor(PaymentRow payment) {
        return Math.max(
                0, payment.totalMinor() - sum(payment, RefundState.SUCCEEDED) - sum(payment, RefundState.PENDING));
    }

    /** What failed refunds have left owing. */
    long owedMinor(PaymentRow payment) {
        return refundsOf(payment).mapToLong(RefundRow::owedMinor).sum();
    }

    /** The parts of a new refund. Only one made at the provider can exceed what is left, and then a pending one will fail. */
    Parts share(PaymentRow payment, long amountMinor) {
        boolean overtakes = amountMinor > leftMinor(payment);
        return refundsOf(payment)
                .filter(refund -> refund.state() == RefundState.SUCCEEDED
                        || (refund.state() == RefundState.PENDING && !overtakes))
                .map(RefundRow::parts)
                .reduce(payment.parts(), Parts::minus)
                .share(amountMinor);
    }

    /** What the shopper has yet to get back. */
    long comingBackMinor() {
        return payments.stream()
                .mapToLong(payment -> payment.state() == PaymentState.KEPT
                        ? sum(payment, RefundState.PENDING) + owedMinor(payment)
                        : Math.max(0, payment.totalMinor() - payment.refundedMinor()))
                .sum();
    }

    long refundedMinor() {
        return payments.stream().mapToLong(PaymentRow::refundedMinor).sum();
    }
}
