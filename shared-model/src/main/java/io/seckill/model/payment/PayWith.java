package io.seckill.model.payment;

/** A way for a shopper to pay. */
public enum PayWith {
    STRIPE,
    ALIPAY,
    WECHAT,
    /** The merchant's own, which adds its own delivery fee and tax. */
    CHECKOUT,
    /** The pretend checkout. */
    DEMO
}
