package io.seckill.model.live;

import io.seckill.model.Doc;
import java.util.List;

/** The answer of a node that can take purchases. */
public record Health(
        @Doc("Services that this node cannot use; purchases go on without them")
        List<Service> down,

        Persistence redisPersistence,
        @Doc("What is wrong, on any node") List<Trouble.Kind> troubles) {

    public enum Service {
        MYSQL,
        REDIS,
        RABBITMQ
    }

    /** What Redis has on disk when it acknowledges a purchase. */
    public enum Persistence {
        /** An append-only file with {@code appendfsync always}: a crash loses nothing. */
        ALWAYS,
        /** An append-only file that is flushed later: a power cut can lose the last purchases. */
        DELAYED,
        /** No append-only file. */
        NONE,
        /** Redis does not say, as managed ones may not. */
        UNKNOWN
    }
}
