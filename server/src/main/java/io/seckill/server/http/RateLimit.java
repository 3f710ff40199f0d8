package io.seckill.server.http;

/** A token bucket that a route declares: it holds {@code burst} requests and refills at {@code perSecond}. */
public record RateLimit(Scope scope, double perSecond, int burst) {

    public enum Scope {
        ADDRESS,
        SHOPPER,
        ROUTE
    }

    public static RateLimit perAddress(double perSecond, int burst) {
        return new RateLimit(Scope.ADDRESS, perSecond, burst);
    }

    public static RateLimit perShopper(double perSecond, int burst) {
        return new RateLimit(Scope.SHOPPER, perSecond, burst);
    }

    public static RateLimit perRoute(double perSecond, int burst) {
        return new RateLimit(Scope.ROUTE, perSecond, burst);
    }
}
