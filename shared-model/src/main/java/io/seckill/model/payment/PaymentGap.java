package io.seckill.model.payment;

/** Why a price could not be paid. */
public enum PaymentGap {
    /** Neither a provider nor a checkout is set up. */
    NO_METHOD,
    /** No provider takes the currency. */
    CURRENCY,
    /** It is under the smallest charge of each provider that takes the currency. */
    TOO_SMALL
}
