package io.seckill.server.defence;

import io.seckill.model.Json;
import io.seckill.model.defence.LimitScope;
import io.seckill.model.defence.Rate;
import io.seckill.model.defence.RouteLimit;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import java.util.ArrayList;
import java.util.List;

/** One rate limit of one route, with the rate that is in force. */
final class Rule {
    private static final Rate SHOPPER = new Rate(20, 250);
    private static final Rate ADDRESS = new Rate(500, 2500);
    private static final Rate SCRIPT_ADDRESS = new Rate(20_000, 100_000);
    private static final Rate UNLIMITED = new Rate(Rate.MAX, Rate.MAX);

    /** A changed rate has new shapes, so it starts with full buckets. */
    record InForce(Rate rate, boolean unlimited, Buckets.Shape usual, Buckets.Shape forProxy) {
        static InForce of(Rate rate) {
            return new InForce(
                    rate,
                    rate.perSecond() >= Rate.MAX,
                    Buckets.Shape.of(rate.perSecond(), rate.burst()),
                    Buckets.Shape.of(rate.perSecond() * Call.PROXY_FACTOR, rate.burst() * Call.PROXY_FACTOR));
        }
    }

    final String id;
    final Route route;
    final LimitScope scope;
    final Rate declared;
    private volatile InForce inForce;

    private Rule(String id, Route route, LimitScope scope, Rate declared) {
        this.id = id;
        this.route = route;
        this.scope = scope;
        this.declared = declared;
        inForce = InForce.of(declared);
    }

    /** What the route declares, and a default for each scope that it leaves out; the narrowest scope first. */
    static Rule[] of(Route route) {
        List<Rule> rules = new ArrayList<>();
        for (LimitScope scope : LimitScope.values()) {
            List<Rate> rates = route.limits().stream()
                    .filter(limit -> limit.scope() == scope)
                    .map(Rule::rate)
                    .toList();
            rates = rates.isEmpty() ? defaults(route, scope) : rates;
            for (int i = 0; i < rates.size(); i++) {
                String id = RouteIds.of(route) + "." + Json.name(scope) + (i == 0 ? "" : i + 1);
                rules.add(new Rule(id, route, scope, rates.get(i)));
            }
        }
        return rules.toArray(Rule[]::new);
    }

    private static Rate rate(RateLimit limit) {
        return new Rate(limit.perSecond(), limit.burst());
    }

    private static List<Rate> defaults(Route route, LimitScope scope) {
        boolean forShoppers = route.access() == Access.SHOPPER || route.access() == Access.BUYER;
        boolean sells = route.priority() == Priority.ENTER || route.priority() == Priority.BUY;
        // A checkout reports every shopper's payment from one address.
        boolean forScripts = route.access().forStaff()
                || (route.access() == Access.PUBLIC && route.priority() == Priority.ESSENTIAL);
        return switch (scope) {
            case SHOPPER -> forShoppers ? List.of(SHOPPER) : List.of();
            case ADDRESS -> List.of(forScripts ? SCRIPT_ADDRESS : ADDRESS);
            // Off until a merchant wants to meter the way in.
            case ROUTE -> sells && !route.forStaff() ? List.of(UNLIMITED) : List.of();
        };
    }

    InForce inForce() {
        return inForce;
    }

    void enforce(Rate rate) {
        if (!rate.equals(inForce.rate)) {
            inForce = InForce.of(rate);
        }
    }

    RouteLimit show() {
        return new RouteLimit(id, route.toString(), route.summary(), scope, inForce.rate, declared);
    }
}
