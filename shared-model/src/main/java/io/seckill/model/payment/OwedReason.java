package io.seckill.model.payment;

/** Why a payment did not pay its order. */
public enum OwedReason {
    /** The order was not held. */
    LATE,
    /** Another payment had paid the order. */
    SECOND,
    WRONG_AMOUNT,
    WRONG_CURRENCY
}
