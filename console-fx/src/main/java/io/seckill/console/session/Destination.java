package io.seckill.console.session;

/** The screens, in the order of a sale's life. */
public enum Destination {
    HOME,
    PRODUCTS,
    SCHEDULE,
    PREFLIGHT,
    LIVE,
    ORDERS,
    RESELLERS,
    PAYMENTS,
    ACCOUNTS,
    SIMULATIONS,
    DEFENCES,
    SETTINGS
}
