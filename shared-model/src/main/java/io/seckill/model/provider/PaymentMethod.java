package io.seckill.model.provider;

/** One way of paying through a provider. */
public enum PaymentMethod {
    STRIPE_CHECKOUT,
    ALIPAY_PAGE,
    ALIPAY_MOBILE_WEB,
    WECHAT_NATIVE,
    WECHAT_H5,
    WECHAT_JSAPI
}
