package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.vertx.redis.client.Response;

/** Reads the numbers in a reply of Redis that is an array. */
public final class Replies {
    private Replies() {}

    public static long longAt(Response reply, int index) {
        return requireNonNull(reply.get(index).toLong());
    }

    public static int intAt(Response reply, int index) {
        return Math.toIntExact(longAt(reply, index));
    }
}
