package io.seckill.model.defence;

/** Who shares one bucket of a rate limit, from the fewest to the most. */
public enum LimitScope {
    SHOPPER,
    ADDRESS,
    ROUTE
}
