package io.seckill.model.payment;

import io.seckill.model.Doc;

public enum FindingKind {
    @Doc("Unexplained: the provider lists another amount or currency than the books have")
    DIFFERS,
    @Doc("Unexplained: the books have a payment that began and ended that day, and the list does not")
    PAYMENT_NOT_LISTED,
    @Doc("Unexplained: the books have a refund that began and ended that day, and the list does not")
    REFUND_NOT_LISTED,
    @Doc("The books lacked this payment, and now have it. If its order has ended, it goes back")
    MISSED_PAYMENT,
    @Doc("The books lacked this refund, and now have it")
    MISSED_REFUND,
    @Doc("The books lacked this dispute, and now have it")
    MISSED_DISPUTE;

    /** Whether the comparison has put it right. */
    public boolean recorded() {
        return this == MISSED_PAYMENT || this == MISSED_REFUND || this == MISSED_DISPUTE;
    }
}
