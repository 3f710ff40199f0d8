package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisCluster;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One Redis, the master that Sentinels name, or a Cluster, as {@code SECKILL_REDIS_URL} says. */
public final class RedisServer {
    static final long DEADLINE_MILLIS = 2000;

    private static final String SETTING = "SECKILL_REDIS_URL";
    private static final String REPLICAS = "SECKILL_REDIS_REPLICAS";
    private static final String MAY_LOSE = "SECKILL_REDIS_MAY_LOSE_PURCHASES";
    private static final int MAX_IN_FLIGHT = 20_000;
    private static final int OLDEST_VERSION = 7;

    /** A connection with a client of its own, since only closing the client drops a stuck socket. */
    record Link(io.vertx.redis.client.Redis client, RedisConnection connection, List<ServiceUrl.Host> hosts) {}

    private final Vertx vertx;
    private final Settings settings;
    private final ServiceUrl url;
    private final String prefix;
    private final int replicas;
    private final boolean mayLackReplicas;
    private final AtomicInteger sentinelTurn = new AtomicInteger();
    private final AtomicReference<@Nullable Future<Link>> sentinel = new AtomicReference<>();

    public RedisServer(Vertx vertx, Settings settings) {
        this.vertx = vertx;
        this.settings = settings;
        url = settings.url(
                SETTING,
                "redis://:password@host:port, redis-sentinel://:password@host:port,host:port#master or redis-cluster://:password@host:port,host:port (rediss for TLS)",
                RedisServer::parse);
        prefix = settings.namespace() + ":";
        replicas = settings.number(REPLICAS, watched() || clustered() ? 1 : 0, 0, 9);
        mayLackReplicas = clustered() && settings.optional(REPLICAS).isEmpty();
    }

    private static ServiceUrl parse(String text) {
        ServiceUrl url = ServiceUrl.parse(text, "rediss?(-sentinel|-cluster)?");
        if (!url.path().matches("\\d*")
                || url.scheme().endsWith("-sentinel") == url.fragment().isEmpty()
                || (url.hosts().size() > 1 && !url.scheme().contains("-"))) {
            throw new IllegalArgumentException("Not a URL of Redis");
        }
        return url;
    }

    /** Puts a key in this installation's namespace. Keys that one script touches must share a {@code {tag}}. */
    String key(String name) {
        return prefix + name;
    }

    /** How many must have a purchase before it is accepted. */
    public int replicas() {
        return replicas;
    }

    /** Whether a master with no replica sells on alone, as after a failover in a Cluster with one replica each. */
    boolean mayLackReplicas() {
        return mayLackReplicas;
    }

    boolean clustered() {
        return url.scheme().endsWith("-cluster");
    }

    boolean watched() {
        return url.scheme().endsWith("-sentinel");
    }

    /** Refuses a Redis that lacks what the promises need. Awaits. */
    public void verify() {
        boolean mustPersist = !settings.flag(MAY_LOSE);
        Link link = connectFirst();
        try {
            for (Response info : askMasters(link, Request.cmd(Command.INFO))) {
                String text = info.toString();
                require(
                        field(text, "redis_version").matches("(\\d\\d+|[" + OLDEST_VERSION + "-9])\\..*"),
                        "needs Redis " + OLDEST_VERSION + " or newer, not " + field(text, "redis_version"));
                require(
                        !field(text, "run_id").isEmpty(),
                        "this Redis's INFO has no run_id, by which a restart is noticed");
                // Any other policy may drop a gate's keys one by one, which no check of the gate could be sure to
                // notice.
                String policy = field(text, "maxmemory_policy");
                require(
                        policy.isEmpty() || policy.equals("noeviction"),
                        "this Redis may evict keys (maxmemory_policy:" + policy
                                + "), and orders with them; set its maxmemory-policy to noeviction");
                if (mustPersist) {
                    requirePersistent("appendonly", field(text, "aof_enabled").equals("0") ? "no" : "yes", "yes");
                }
            }
            if (mustPersist) {
                requireConfigured(link, "appendfsync", "always");
                requireConfigured(link, "no-appendfsync-on-rewrite", "no");
            }
            askMasters(link, Request.cmd(Command.EVAL, "#!lua flags=no-writes\nreturn redis.call('TIME')", 0));
        } finally {
            link.client.close();
        }
    }

    /** A managed Redis may forbid CONFIG, or leave the setting out. It then has the benefit of the doubt. */
    private void requireConfigured(Link link, String name, String needed) {
        List<Response> replies = toMasters(link, Request.cmd(Command.CONFIG, "GET", name))
                .recover(failure -> failure instanceof Response
                        ? Future.succeededFuture(List.of())
                        : Future.failedFuture(new Outage("Redis", failure)))
                .await();
        for (Response reply : replies) {
            requirePersistent(name, reply.size() < 2 ? needed : reply.get(1).toString(), needed);
        }
    }

    private static void requirePersistent(String name, String value, String needed) {
        require(
                value.equals(needed),
                "this Redis can lose purchases that it has accepted (" + name + " is " + value + "); set its " + name
                        + " to " + needed + " or, where that cannot be done, set " + MAY_LOSE + "=true");
    }

    /** One command at the start, on a connection of its own. Awaits. */
    Response askOnce(Request request) {
        Link link = connectFirst();
        return link.connection
                .send(request)
                .timeout(DEADLINE_MILLIS, TimeUnit.MILLISECONDS)
                .recover(failure -> Future.failedFuture(new Outage("Redis", failure)))
                .andThen(_ -> link.client.close())
                .await();
    }

    private Future<List<Response>> toMasters(Link link, Request request) {
        return (clustered()
                        ? RedisCluster.create(link.connection).onAllMasterNodes(request)
                        : link.connection.batch(List.of(request)))
                .timeout(DEADLINE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private List<Response> askMasters(Link link, Request request) {
        return toMasters(link, request)
                .recover(failure -> Future.failedFuture(new SettingsException(
                        SETTING, "this Redis must allow " + request.command() + ", but: " + failure.getMessage())))
                .await();
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new SettingsException(SETTING, fault);
        }
    }

    private Link connectFirst() {
        return connectFirst(watched() ? url.hosts().size() - 1 : 0);
    }

    private Link connectFirst(int otherSentinels) {
        Future<Link> link = connect();
        link.otherwiseEmpty().await();
        if (link.succeeded()) {
            return link.result();

        } else if (otherSentinels > 0) {
            return connectFirst(otherSentinels - 1);
        }
        throw new Outage("Redis", link.cause());
    }

    /** A line of what {@code INFO} answers; empty if there is none. */
    public static String field(String info, String name) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }

    Future<Link> connect() {
        // With no colon, what stands before the @ is the password.
        String user = url.password() == null || "".equals(url.user()) ? null : url.user();
        String password = url.password() == null ? url.user() : url.password();
        return (watched() ? master().map(List::of) : Future.succeededFuture(url.hosts()))
                .compose(hosts -> open(hosts, url.path(), user, password));
    }

    /**
     * Asks one Sentinel for as long as it answers. The client's own Sentinel mode cannot give the Sentinels a password
     * of their own, and stays on a master that was replaced but still runs.
     */
    Future<ServiceUrl.Host> master() {
        Future<Link> asked = sentinel.get();
        if (asked == null) {
            ServiceUrl.Host host =
                    url.hosts().get(sentinelTurn.getAndIncrement() % url.hosts().size());
            asked = open(
                    List.of(new ServiceUrl.Host(host.name(), host.portOr(26_379))),
                    "",
                    null,
                    settings.optional("SECKILL_SENTINEL_PASSWORD").orElse(null));
            if (!sentinel.compareAndSet(null, asked)) {
                asked.onSuccess(spare -> spare.client.close());
                return master();
            }
        }
        Future<Link> used = asked;
        return Futures.onCaller(used)
                .compose(link ->
                        link.connection.send(Request.cmd(Command.SENTINEL, "get-master-addr-by-name", url.fragment())))
                .timeout(DEADLINE_MILLIS / 2, TimeUnit.MILLISECONDS)
                .map(address -> {
                    String name = requireNonNull(address, "the Sentinel knows no master " + url.fragment())
                            .get(0)
                            .toString();
                    return new ServiceUrl.Host(name.contains(":") ? "[" + name + "]" : name, Replies.intAt(address, 1));
                })
                .onFailure(_ -> {
                    if (sentinel.compareAndSet(used, null)) {
                        used.onSuccess(link -> link.client.close());
                    }
                });
    }

    private Future<Link> open(
            List<ServiceUrl.Host> hosts, String database, @Nullable String user, @Nullable String password) {
        boolean tls = url.scheme().startsWith("rediss");
        RedisOptions options = new RedisOptions()
                .setType(clustered() ? RedisClientType.CLUSTER : RedisClientType.STANDALONE)
                .setPreferredProtocolVersion(ProtocolVersion.RESP2)
                .setMaxWaitingHandlers(MAX_IN_FLIGHT)
                .setUser(user)
                .setPassword(password)
                // A link keeps its map of the slots, so that it never reaches a new master under the old one's run id.
                .setTopologyCacheTTL(TimeUnit.DAYS.toMillis(3650));
        options.getPoolOptions().setCleanerInterval(-1);
        options.getNetClientOptions()
                .setConnectTimeout((int) DEADLINE_MILLIS)
                .setSsl(tls)
                .setHostnameVerificationAlgorithm("HTTPS");
        settings.servicesTrust().ifPresent(options.getNetClientOptions()::setTrustOptions);
        return Future.all(hosts.stream().map(this::endpoint).toList()).compose(endpoints -> {
            List<String> seeds = new ArrayList<>(endpoints.<String>list());
            // The client waits on the first, which may be frozen.
            Collections.shuffle(seeds);
            seeds.forEach(seed -> options.addConnectionString(
                    (tls ? "rediss://" : "redis://") + seed + (database.isEmpty() ? "" : "/" + database)));
            io.vertx.redis.client.Redis client = io.vertx.redis.client.Redis.createClient(vertx, options);
            return client.connect()
                    .timeout(DEADLINE_MILLIS, TimeUnit.MILLISECONDS)
                    .map(connection -> new Link(client, connection, hosts))
                    .onFailure(_ -> client.close());
        });
    }

    /** The client cannot read a name with an underscore, as containers often have, so it is given the address. */
    private Future<String> endpoint(ServiceUrl.Host host) {
        return host.name().contains("_")
                ? vertx.executeBlocking(() -> InetAddress.getByName(host.name()), false)
                        .map(address -> NetUtil.toSocketAddressString(
                                requireNonNull(address).getHostAddress(), host.portOr(6379)))
                : Future.succeededFuture(host.name() + ":" + host.portOr(6379));
    }
}
