package io.seckill.model.payment;

public enum PaymentSource {
    CHECKOUT,
    STAFF,
    /** The pretend checkout: no money moved. */
    DEMO,
    STRIPE,
    ALIPAY,
    WECHAT;

    /** Whether Seckill itself takes such a payment, and gives it back. */
    public boolean builtIn() {
        return this == STRIPE || this == ALIPAY || this == WECHAT;
    }
}
