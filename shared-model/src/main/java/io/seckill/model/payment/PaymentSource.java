package io.seckill.model.payment;

public enum PaymentSource {
    CHECKOUT,
    STAFF,
    /** The pretend checkout: no money moved. */
    DEMO
}
