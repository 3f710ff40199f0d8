package io.seckill.server.live;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.live.Alive;
import io.seckill.model.live.Health;
import io.seckill.model.live.Health.Persistence;
import io.seckill.model.live.Health.Service;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Whether this node can reach the services. It is probed in the background, so asking costs the services nothing. */
public final class HealthCheck {
    private static final Duration PROBE = Duration.ofMillis(250);
    private static final int PROBES_PER_PERSISTENCE_CHECK = 20;

    private final Platform platform;
    private final Redis redis;
    private final BooleanSupplier brokerReachable;
    private final Job probe;
    private volatile Persistence persistence;
    private long probes;

    public HealthCheck(Platform platform, BooleanSupplier brokerReachable) {
        this.platform = platform;
        this.brokerReachable = brokerReachable;
        redis = platform.redis();
        persistence = readPersistence();
        probe = platform.every("redis-probe", PROBE, this::probe);
    }

    public void addTo(Routes routes) {
        routes.add(open("/health/live", "Whether the process answers")
                .answers(200, Alive.class)
                .direct(call -> uncached(call).json(200, new Alive(true))));
        routes.add(open("/health/ready", "Whether this node can take purchases, for which it needs Redis alone")
                .answers(200, Health.class)
                .refuses(ErrorCode.UNAVAILABLE)
                .direct(call -> ready(uncached(call))));
    }

    List<Service> down() {
        List<Service> down = new ArrayList<>();
        if (!platform.ledgerReachable()) {
            down.add(Service.MYSQL);
        }
        if (!probe.healthy()) {
            down.add(Service.REDIS);
        }
        if (!brokerReachable.getAsBoolean()) {
            down.add(Service.RABBITMQ);
        }
        return down;
    }

    Persistence persistence() {
        return persistence;
    }

    private static Route open(String path, String summary) {
        return Route.get(path, summary).access(Access.PUBLIC).priority(Priority.ESSENTIAL);
    }

    private static Call uncached(Call call) {
        return call.header(HttpHeaders.CACHE_CONTROL, "no-store");
    }

    private void ready(Call call) {
        List<Service> down = down();
        if (down.contains(Service.REDIS)) {
            String names = down.stream().map(Json::name).collect(Collectors.joining(", "));
            call.refuse(new Refusal(ErrorCode.UNAVAILABLE, "This node cannot reach " + names));
        } else {
            call.json(200, new Health(down, persistence));
        }
    }

    private void probe() {
        // A read of a key, since a Redis that is still loading its data or has lost its cluster can answer a PING.
        Futures.await(redis.call(commands -> commands.exists(redis.key("probe"))));
        if (++probes % PROBES_PER_PERSISTENCE_CHECK == 0) {
            persistence = readPersistence();
        }
    }

    private Persistence readPersistence() {
        try {
            if (Futures.await(redis.call(commands -> commands.info("persistence")))
                    .contains("aof_enabled:0")) {
                return Persistence.NONE;
            }
            String fsync = Futures.await(redis.call(commands -> commands.configGet("appendfsync")))
                    .get("appendfsync");
            return fsync == null
                    ? Persistence.UNKNOWN
                    : fsync.equals("always") ? Persistence.ALWAYS : Persistence.DELAYED;
        } catch (Outage e) {
            return Persistence.UNKNOWN;
        }
    }
}
