package io.seckill.model.live;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The installation as the answering node finds it now. */
public record Status(
        @Doc("On MySQL's clock, which every node follows") Instant at,
        boolean demo,

        @Doc("Those heard from in the last five seconds, the answering one first")
        List<NodeStatus> nodes,

        @Doc("Services that the answering node cannot use") List<Health.Service> down,

        @Doc("How far Redis's clock is ahead of MySQL's; null while Redis is down") @Nullable
        Long redisClockOffsetMillis,

        Health.Persistence redisPersistence,

        @Doc("Statements that the MySQL server has been sent since it started, by anyone; null while it is down")
        @Nullable
        Long mysqlStatements,

        @Doc("The services whose processes the answering node can see on its own machine")
        List<ServiceCpu> serviceCpu,

        @Doc("Purchases that MySQL does not have yet, rehearsals' included")
        long backlog,

        @Doc("What is wrong, on any node") List<Trouble> troubles) {}
