package io.seckill.server.defence;

import io.seckill.model.defence.Rate;
import io.seckill.model.defence.RouteLimit;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Every route's rate limits, as declared and then as staff have changed them. */
final class Rules {
    private static final String TOPIC = "rate-limits";

    private final Revisions revisions;
    private final Rule[] ofUnknown = Rule.of(Routes.UNKNOWN);
    private final Rule[][] byRoute;
    private final List<Rule> adjustable;

    Rules(Revisions revisions, List<Route> routes) {
        this.revisions = revisions;
        byRoute = routes.stream().map(Rule::of).toArray(Rule[][]::new);
        adjustable = Arrays.stream(byRoute)
                .flatMap(Arrays::stream)
                // An asset is named by its hash, so a change to its limit would be lost at the next release.
                .filter(rule -> !rule.route.path().startsWith("/assets/"))
                .sorted(Comparator.<Rule, Boolean>comparing(rule -> rule.route.forStaff())
                        .thenComparing(rule -> !rule.route.documented()))
                .toList();
        revisions.watch(TOPIC, this::reload);
    }

    /** A route that was added later shares the default limit of unknown paths. */
    Rule[] of(Route route) {
        return route.number() < 0 || route.number() >= byRoute.length ? ofUnknown : byRoute[route.number()];
    }

    List<RouteLimit> list() {
        return adjustable.stream().map(Rule::show).toList();
    }

    RouteLimit set(String id, Rate rate) {
        if (rate.perSecond() < Rate.MIN_PER_SECOND) {
            throw Refusal.badField("perSecond", "must be at least " + Rate.MIN_PER_SECOND);
        }
        return change(
                id, sql -> sql.update("REPLACE INTO rate_limits VALUES (?, ?, ?)", id, rate.perSecond(), rate.burst()));
    }

    RouteLimit reset(String id) {
        return change(id, sql -> sql.update("DELETE FROM rate_limits WHERE id = ?", id));
    }

    private RouteLimit change(String id, Consumer<Sql> change) {
        Rule rule = adjustable.stream()
                .filter(candidate -> candidate.id.equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("limit"));
        revisions.change(TOPIC, change);
        return rule.show();
    }

    private void reload(Sql sql) {
        Map<String, Rate> changed = new HashMap<>();
        sql.each(
                "SELECT id, per_second, burst FROM rate_limits",
                row -> changed.put(row.getString(1), new Rate(row.getDouble(2), row.getInt(3))));
        adjustable.forEach(rule -> rule.enforce(changed.getOrDefault(rule.id, rule.declared)));
    }
}
