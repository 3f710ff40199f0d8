package io.seckill.model.payment;

public enum PaymentOutcome {
    PAID,
    REFUND_DUE
}
