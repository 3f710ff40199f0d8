package io.seckill.server.live;

import io.seckill.server.web.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What this node has answered since it started. */
@SuppressWarnings("EnumOrdinal")
final class Totals {
    private final Map<Route, long[]> byRoute = new HashMap<>();
    private final Tally real = new Tally();
    private long rehearsed;

    synchronized void add(List<Sheet> sheets, NodeSecond merged) {
        real.add(merged.real());
        for (Sheet sheet : sheets) {
            rehearsed += sheet.rehearsed();
            for (Sheet.RouteCounts counts : sheet.routes()) {
                long[] sums = byRoute.computeIfAbsent(counts.route(), route -> new long[Outcome.COUNT]);
                for (int i = 0; i < sums.length; i++) {
                    sums[i] += counts.byOutcome()[i];
                }
            }
        }
    }

    synchronized Set<Route> routes() {
        return Set.copyOf(byRoute.keySet());
    }

    synchronized long requests(Route route, Outcome outcome) {
        long[] sums = byRoute.get(route);
        return sums == null ? 0 : sums[outcome.ordinal()];
    }

    synchronized long rehearsed() {
        return rehearsed;
    }

    synchronized Tally real() {
        return new Tally().add(real);
    }
}
