package io.seckill.server.web;

/** The order in which routes are shed under load, first to last. */
public enum Priority {
    /** Reading pages and lists. */
    BROWSE,
    /** Becoming able to buy: signing in, the captcha and the path. */
    ENTER,
    BUY,
    /** Winners' results, payments, health and admin, which are never shed. */
    ESSENTIAL
}
