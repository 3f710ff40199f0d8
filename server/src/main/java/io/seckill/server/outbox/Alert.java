package io.seckill.server.outbox;

import io.seckill.model.Json;
import io.seckill.model.live.Trouble;

/** A trouble as staff are told of it. */
public record Alert(Trouble trouble, long beganAtMillis) {
    /** From {@link #detail}. */
    public static Alert read(String detail) {
        String[] parts = detail.split(" ", 3);
        return new Alert(
                new Trouble(Json.constant(Trouble.Kind.class, parts[1]), parts.length > 2 ? parts[2] : null),
                Long.parseLong(parts[0]));
    }

    /** The same for each time that the trouble comes. */
    public String name() {
        return Json.name(trouble.kind()) + (trouble.subject() == null ? "" : " " + trouble.subject());
    }

    /** As an event's detail. */
    public String detail() {
        return beganAtMillis + " " + name();
    }
}
