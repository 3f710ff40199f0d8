package io.seckill.server.defence;

import io.seckill.model.defence.RouteSwitch;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import java.util.BitSet;
import java.util.List;

/** Lets staff turn off, on every node, the routes that those who already hold a path can do without. */
final class Switches {
    private static final String TOPIC = "switches";

    private final Revisions revisions;
    private final List<Route> switchable;
    private volatile BitSet off = new BitSet();

    Switches(Revisions revisions, List<Route> routes) {
        this.revisions = revisions;
        switchable = routes.stream()
                .filter(route -> route.documented() && !route.forStaff())
                .filter(route -> route.priority() == Priority.BROWSE || route.priority() == Priority.ENTER)
                .toList();
        revisions.watch(TOPIC, this::reload);
    }

    boolean isOff(Route route) {
        return route.number() >= 0 && off.get(route.number());
    }

    List<RouteSwitch> list() {
        return switchable.stream().map(this::show).toList();
    }

    RouteSwitch set(String id, boolean enabled) {
        Route route = switchable.stream()
                .filter(candidate -> RouteIds.of(candidate).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("switch"));
        String statement = enabled
                ? "DELETE FROM switched_off_routes WHERE id = ?"
                : "REPLACE INTO switched_off_routes VALUES (?)";
        revisions.change(TOPIC, sql -> sql.update(statement, id));
        return show(route);
    }

    private RouteSwitch show(Route route) {
        return new RouteSwitch(RouteIds.of(route), route.toString(), route.summary(), !isOff(route));
    }

    private void reload(Sql sql) {
        List<String> ids = sql.list("SELECT id FROM switched_off_routes", row -> row.getString(1));
        BitSet loaded = new BitSet();
        switchable.forEach(route -> loaded.set(route.number(), ids.contains(RouteIds.of(route))));
        off = loaded;
    }
}
