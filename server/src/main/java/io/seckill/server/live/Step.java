package io.seckill.server.live;

import io.seckill.server.web.Route;

/** What a route is to the live counters. */
enum Step {
    CAPTCHA,
    PATH,
    BUY,
    /** Held back on purpose until the order is stored, so its time says nothing of the server's. */
    RESULT,
    /** Any other call of the shoppers' API. */
    OTHER,
    /** Staff, health checks and static files, which only the metrics count. */
    ASIDE;

    static Step of(Route route) {
        return switch (route.path()) {
            case "/api/sales/{id}/captcha" -> CAPTCHA;
            case "/api/sales/{id}/path" -> PATH;
            case "/api/sales/{id}/buy/{path}" -> BUY;
            case "/api/sales/{id}/orders/{orderId}", "/api/sales/{id}/my-order" -> RESULT;
            default -> route.path().startsWith("/api/") && !route.isAdmin() ? OTHER : ASIDE;
        };
    }
}
