package io.seckill.model.payment;

/** Why a checkout must not charge. */
public enum Unpayable {
    ALREADY_PAID,
    /** Cancelled, or out of time. */
    LAPSED,
    ADDRESS_REQUIRED,
    HOUSEHOLD_LIMIT
}
