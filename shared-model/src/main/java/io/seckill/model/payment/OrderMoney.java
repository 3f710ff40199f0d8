package io.seckill.model.payment;

import java.util.List;

/** All that an order has to do with money, oldest first. */
public record OrderMoney(
        List<Payment> payments, List<PaymentAttempt> attempts, List<PaymentRefund> refunds, List<Dispute> disputes) {

    /** What can still be refunded: neither given back nor on its way. */
    public long leftMinor(Payment payment) {
        return payment.totalMinor()
                - refunds.stream()
                        .filter(refund ->
                                refund.paymentId().equals(payment.id()) && refund.state() != RefundState.FAILED)
                        .mapToLong(PaymentRefund::amountMinor)
                        .sum();
    }
}
