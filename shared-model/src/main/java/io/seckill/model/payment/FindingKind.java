package io.seckill.model.payment;

public enum FindingKind {
    /** The provider lists another amount or currency than the books have. */
    DIFFERS,
    PAYMENT_NOT_LISTED,
    REFUND_NOT_LISTED,
    MISSED_PAYMENT,
    MISSED_REFUND,
    MISSED_DISPUTE;

    /** Whether the comparison has put it right. */
    public boolean recorded() {
        return this == MISSED_PAYMENT || this == MISSED_REFUND || this == MISSED_DISPUTE;
    }
}
