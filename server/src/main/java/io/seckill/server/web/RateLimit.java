package io.seckill.server.web;

import io.seckill.model.defence.LimitScope;

/** A token bucket that a route declares: it holds {@code burst} requests and refills at {@code perSecond}. */
public record RateLimit(LimitScope scope, double perSecond, int burst) {

    public static RateLimit perAddress(double perSecond, int burst) {
        return new RateLimit(LimitScope.ADDRESS, perSecond, burst);
    }

    public static RateLimit perShopper(double perSecond, int burst) {
        return new RateLimit(LimitScope.SHOPPER, perSecond, burst);
    }

    public static RateLimit perRoute(double perSecond, int burst) {
        return new RateLimit(LimitScope.ROUTE, perSecond, burst);
    }
}
