package io.seckill.server.web;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every route that the features have declared. */
public final class Routes {
    /** Stands for every request that matches no route. */
    public static final Route UNKNOWN =
            Route.get("/{unknown}", "No such route").access(Access.PUBLIC).undocumented();

    /** A route with this path also answers a browser that opens an unknown address outside the API. */
    public static final String UNKNOWN_PAGE = "/404.html";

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

    /** Null where a request that no route matches gets the API's own answer. */
    @Nullable
    Place ofUnmatched(HttpServerRequest request) {
        boolean opensPage = request.method().equals(HttpMethod.GET)
                && String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains("text/html")
                && !String.valueOf(request.path()).startsWith("/api/");
        return opensPage ? places.get(PathTemplate.of(UNKNOWN_PAGE).regex()) : null;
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
