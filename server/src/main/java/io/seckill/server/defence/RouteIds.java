package io.seckill.server.defence;

import io.seckill.server.web.Route;
import java.util.Locale;

/** Names a route in the admin API and in MySQL, the same on every node and in every version. */
final class RouteIds {
    private RouteIds() {}

    static String of(Route route) {
        return route.toString().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-").replaceAll("-$", "");
    }
}
