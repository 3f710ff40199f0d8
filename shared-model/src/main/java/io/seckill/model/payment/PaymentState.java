package io.seckill.model.payment;

public enum PaymentState {
    /** It paid its order. */
    KEPT,
    /** A refund is due. */
    OWED,
    REFUNDED
}
