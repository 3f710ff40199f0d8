package io.seckill.model.defence;

import io.seckill.model.Doc;

/** A route that selling can do without. */
public record RouteSwitch(
        String id,
        @Doc("Method and path") String route,
        String summary,

        @Doc("While false, the route answers 503 `switched_off`")
        boolean enabled) {}
