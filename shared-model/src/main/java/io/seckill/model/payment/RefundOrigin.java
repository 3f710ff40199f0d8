package io.seckill.model.payment;

public enum RefundOrigin {
    /** Staff had it sent through the provider. */
    STAFF,
    /** Its payment bought nothing. */
    AUTOMATIC,
    /** It was made at the provider. */
    PROVIDER,
    /** Staff gave the money back by other means. */
    RECORDED
}
