package io.seckill.model.defence;

import io.seckill.model.Doc;

/** One rate limit of one route. Each node counts for itself. */
public record RouteLimit(
        String id,
        @Doc("Method and path") String route,
        String summary,
        LimitScope scope,
        @Doc("What is enforced") Rate rate,
        @Doc("What a reset goes back to") Rate defaultRate) {}
