package io.seckill.model.payment;

/** Why a payment did not pay its order. */
public enum OwedReason {
    /** The order was not held. */
    LATE,
    /** Another payment had paid the order. */
    SECOND,
    WRONG_AMOUNT,
    WRONG_CURRENCY,
    /** It was taken without asking, and the order's household had reached the limit. */
    HOUSEHOLD_LIMIT
}
