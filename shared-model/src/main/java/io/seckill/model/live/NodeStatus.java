package io.seckill.model.live;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node says of itself: at the time of asking for the node that answers, and once a second for the others. */
public record NodeStatus(
        @Doc("New at each start") String id,
        @Doc("all, api or worker") String role,
        String version,
        Instant startedAt,
        @Doc("When these figures were read") Instant at,
        int cores,

        @Doc("The process's share of all the cores over the last second, 0 to 1")
        double cpuUse,

        @Doc("The process's CPU time since it started") long cpuMillis,

        @Doc("Requests answered since the start, rehearsals' and staff's included")
        long requests,

        @Doc("How long a task last waited for the busiest event loop")
        double eventLoopLagMillis,

        long heapUsedBytes,
        long heapMaxBytes,

        @Doc("How far MySQL's clock is ahead of this machine's")
        long clockOffsetMillis,

        boolean relayHealthy,

        @Doc("Null on a node that stores no orders") @Nullable
        Boolean workerHealthy,

        @Doc("Null when nothing is wrong") @Nullable List<Trouble> troubles) {}
