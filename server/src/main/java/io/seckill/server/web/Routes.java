package io.seckill.server.web;

import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The route table: a tree of path segments, so that finding a route costs the same however many there are. */
public final class Routes {
    /** Stands for every request that matches no route. */
    public static final Route UNKNOWN =
            Route.get("/{unknown}", "No such route").access(Access.PUBLIC).undocumented();

    private static final int MAX_PARAMETERS = 3;

    /** The routes at a path, by method, and the values of its parameters. */
    record Match(Map<HttpMethod, Route> routes, String[] parameters) {}

    private static final class Segment {
        final Map<String, Segment> literals = new HashMap<>();
        final Map<HttpMethod, Route> routes = new LinkedHashMap<>();

        @Nullable
        Segment parameter;
    }

    private final Segment root = new Segment();
    private final List<Route> all = new ArrayList<>();

    public void add(Route route) {
        Segment segment = root;
        for (String name : route.path().substring(1).split("/", -1)) {
            if (!name.startsWith("{")) {
                segment = segment.literals.computeIfAbsent(name, ignored -> new Segment());
            } else {
                segment.parameter = segment.parameter == null ? new Segment() : segment.parameter;
                segment = segment.parameter;
            }
        }
        if (route.pathParameters().size() > MAX_PARAMETERS || segment.routes.put(route.method(), route) != null) {
            throw new IllegalArgumentException(route + " is declared twice or has too many parameters");
        }
        route.numbered(all.size());
        all.add(route);
    }

    public List<Route> all() {
        return List.copyOf(all);
    }

    @Nullable
    Match match(String path) {
        String[] parameters = new String[MAX_PARAMETERS];
        int found = 0;
        Segment segment = path.startsWith("/") ? root : null;
        for (int from = 1; segment != null && from <= path.length(); ) {
            int slash = path.indexOf('/', from);
            int to = slash < 0 ? path.length() : slash;
            String name = path.substring(from, to);
            Segment literal = segment.literals.isEmpty() ? null : segment.literals.get(name);
            segment = literal != null || name.isEmpty() ? literal : segment.parameter;
            if (literal == null && segment != null) {
                parameters[found++] = name;
            }
            from = to + 1;
        }
        return segment == null || segment.routes.isEmpty() ? null : new Match(segment.routes, parameters);
    }
}
