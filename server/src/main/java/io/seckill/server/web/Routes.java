package io.seckill.server.web;

import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every route that the features have declared. */
public final class Routes {
    /** Stands for every request that matches no route. */
    public static final Route UNKNOWN =
            Route.get("/{unknown}", "No such route").access(Access.PUBLIC).undocumented();

    /** The routes that share a path. */
    record Place(Route first, Map<HttpMethod, Route> byMethod) {
        Priority priority() {
            return byMethod.values().stream()
                    .map(Route::priority)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private final Map<String, Place> places = new LinkedHashMap<>();
    private final List<Route> all = new ArrayList<>();

    public void add(Route route) {
        Place place = places.computeIfAbsent(route.template().regex(), _ -> new Place(route, new LinkedHashMap<>()));
        if (place.byMethod.put(route.method(), route) != null) {
            throw new IllegalArgumentException(route + " is declared twice");
        }
        route.numbered(all.size());
        all.add(route);
    }

    public List<Route> all() {
        return List.copyOf(all);
    }

    /** A router tries them in turn, so the crowd's come first. A literal comes before a parameter that would also fit. */
    List<Place> inOrder() {
        return places.values().stream()
                .sorted(Comparator.comparing((Place place) -> place.first.isAdmin())
                        .thenComparing(place -> place.priority() == Priority.BROWSE)
                        .thenComparingInt(place -> place.first.pathParameters().size()))
                .toList();
    }
}
