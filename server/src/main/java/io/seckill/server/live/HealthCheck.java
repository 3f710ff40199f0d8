package io.seckill.server.live;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.live.Alive;
import io.seckill.model.live.Health;
import io.seckill.model.live.Health.Persistence;
import io.seckill.model.live.Health.Service;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Script;
import io.seckill.server.platform.Troubles;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Whether this node can use the services. It is probed in the background, so asking costs the services nothing. */
final class HealthCheck {
    private static final Duration PROBE = Duration.ofMillis(250);
    private static final int PROBES_PER_PERSISTENCE_CHECK = 20;

    /** About ten seconds in which MySQL answers every poll and commits no write. */
    private static final int POLLS_WITHOUT_COMMIT = 40;

    private static final Script REDIS_PROBE = Script.load(HealthCheck.class, "probe.lua");
    /** With these no purchase can become an order, and waiting does not help. */
    private static final Set<Trouble.Kind> NOT_READY =
            Set.of(Trouble.Kind.REDIS_FULL, Trouble.Kind.MYSQL_DISK_FULL, Trouble.Kind.MYSQL_NOT_COMMITTING);

    private final Database database;
    private final Redis redis;
    private final Revisions revisions;
    private final BooleanSupplier brokerReachable;
    private final Roster roster;
    private final Troubles troubles;
    private volatile boolean redisServes = true;
    private volatile Persistence persistence = Persistence.UNKNOWN;
    private long probes;
    private int pollsSinceCommit;

    HealthCheck(
            Database database,
            Redis redis,
            Revisions revisions,
            BooleanSupplier brokerReachable,
            Roster roster,
            Troubles troubles) {
        this.database = database;
        this.redis = redis;
        this.revisions = revisions;
        this.brokerReachable = brokerReachable;
        this.roster = roster;
        this.troubles = troubles;
    }

    void start(Desk desk) {
        persistence = readPersistence();
        desk.every("redis-probe", PROBE, this::probeRedis);
        desk.every("mysql-write-probe", Duration.ofSeconds(1), this::probeWrites);
        desk.every("mysql-commit-watch", PROBE, this::watchCommits);
    }

    public void addTo(Routes routes) {
        routes.add(open("/health/live", "Whether the process answers")
                .answers(200, Alive.class)
                .direct(call -> uncached(call).json(200, new Alive(true))));
        routes.add(open("/health/ready", "Whether this node can take purchases")
                .answers(200, Health.class)
                .refuses(ErrorCode.UNAVAILABLE)
                .direct(call -> ready(uncached(call))));
    }

    List<Service> down() {
        Set<Service> down = EnumSet.noneOf(Service.class);
        kinds().stream().map(Trouble.Kind::service).filter(Objects::nonNull).forEach(down::add);
        if (!revisions.ledgerReachable()) {
            down.add(Service.MYSQL);
        }
        if (!redisServes) {
            down.add(Service.REDIS);
        }
        if (!brokerReachable.getAsBoolean()) {
            down.add(Service.RABBITMQ);
        }
        return List.copyOf(down);
    }

    private List<Trouble.Kind> kinds() {
        return roster.troubles().stream().map(Trouble::kind).distinct().toList();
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
        List<Trouble.Kind> kinds = kinds();
        Optional<Trouble.Kind> cause =
                kinds.stream().filter(NOT_READY::contains).findFirst();
        if (cause.isPresent()) {
            call.refuse(new Refusal(ErrorCode.UNAVAILABLE, cause.get().sentence()));
        } else if (down.contains(Service.REDIS)) {
            String names = down.stream().map(Json::name).collect(Collectors.joining(", "));
            call.refuse(new Refusal(ErrorCode.UNAVAILABLE, "This node cannot reach " + names));
        } else {
            call.json(200, new Health(down, persistence, kinds));
        }
    }

    private void probeRedis() {
        try {
            redis.run(REDIS_PROBE, List.of(redis.key("probe")), List.of()).await();
            redisServes = true;
        } catch (Outage e) {
            redisServes = false;
            if (String.valueOf(e.getMessage()).contains("OOM ")) {
                troubles.note(Trouble.Kind.REDIS_FULL);
            }
            throw e;
        }
        if (++probes % PROBES_PER_PERSISTENCE_CHECK == 0) {
            persistence = readPersistence();
        }
    }

    /** Finds a server that has turned read-only, or whose disk is full, before a purchase does. */
    private void probeWrites() {
        try {
            database.update(
                    "INSERT INTO revisions VALUES ('probe', 1) ON DUPLICATE KEY UPDATE revision = revision + 1");
            pollsSinceCommit = 0;
            troubles.clear(new Trouble(Trouble.Kind.MYSQL_NOT_COMMITTING, null));
        } catch (Outage e) {
            if (kinds().contains(Trouble.Kind.MYSQL_READ_ONLY)) {
                pollsSinceCommit = 0;
            }
            throw e;
        }
    }

    /** With no room for its logs, MySQL gives no error: it answers reads and lets commits wait. */
    private void watchCommits() {
        if (revisions.caughtUp().map(true).otherwise(false).await() && ++pollsSinceCommit > POLLS_WITHOUT_COMMIT) {
            troubles.note(Trouble.Kind.MYSQL_NOT_COMMITTING);
        }
    }

    private Persistence readPersistence() {
        try {
            if (redis.call(Command.INFO, "persistence").await().toString().contains("aof_enabled:0")) {
                return Persistence.NONE;
            }
            Response setting = redis.call(Command.CONFIG, "GET", "appendfsync").await();
            String fsync = setting.size() < 2 ? null : setting.get(1).toString();
            return fsync == null
                    ? Persistence.UNKNOWN
                    : fsync.equals("always") ? Persistence.ALWAYS : Persistence.DELAYED;
        } catch (Outage e) {
            return Persistence.UNKNOWN;
        }
    }
}
