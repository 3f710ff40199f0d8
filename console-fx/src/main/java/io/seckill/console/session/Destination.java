package io.seckill.console.session;

/** The screens, in the order of a sale's life. */
public enum Destination {
    PRODUCTS,
    SCHEDULE,
    PREFLIGHT,
    LIVE,
    ORDERS,
    ACCOUNTS,
    SIMULATIONS,
    DEFENCES,
    SETTINGS
}
