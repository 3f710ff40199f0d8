package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;

import io.seckill.db.MysqlUrl;
import io.seckill.db.local.LocalCluster;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Ports;
import io.seckill.db.local.Service;
import io.seckill.model.Json;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.Sql;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.rabbitmq.RabbitMQClient;
import io.vertx.rabbitmq.RabbitMQOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Private services, two nodes that do everything and one that only works, each a process that can be harmed. */
final class Stage implements AutoCloseable {
    static final int API_NODES = 2;
    static final int WORKER = 2;
    static final String SSO_PARTY = "drill";

    static final String NAMESPACE = "drill";
    static final String OWN_ADDRESS = "127.0.0.1";

    /** Three nodes start sooner without the optimising compiler, and none is there to be fast. */
    private static final List<String> NODE_FLAGS = List.of("-XX:TieredStopAtLevel=1");

    private static final int DEADLINE_SECONDS = 30;

    private final Path folder;
    private final LocalServices services;
    private final Vertx vertx;
    private final Outside outside;
    private final Map<String, String> settings;
    private final Map<Service, Tap> taps = new EnumMap<>(Service.class);
    private final Map<Service, LocalCluster> clusters = new EnumMap<>(Service.class);
    private final List<Integer> ports =
            Stream.generate(Ports::free).limit(WORKER + 1).toList();
    private final Map<Integer, ChildJvm> nodes = new ConcurrentHashMap<>();
    private final Set<Long> frozen = ConcurrentHashMap.newKeySet();

    Stage(Path folder, Topology topology) throws IOException, InterruptedException {
        this.folder = folder;
        services = LocalServices.start(folder.resolve("home"));
        services.closeFirst(this::stopOwnProcesses);
        settings = new HashMap<>(services.environment());
        vertx = Vertx.vertx();
        outside = new Outside(vertx);
        settings.putAll(outside.settings());
        try {
            arrange(topology);
            // Together, on an empty database: they must migrate it once between them.
            startAll();
            outside.connect(Round.signIn(this), List.of(url(0), url(1)));
        } catch (IOException | InterruptedException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void arrange(Topology topology) throws IOException, InterruptedException {
        switch (topology) {
            case SINGLE -> {
                for (Service service : Service.values()) {
                    taps.put(service, new Tap(directUrl(service)));
                    settings.put(setting(service), tap(service).around(directUrl(service)));
                }
            }
            case SENTINEL -> replace(Service.REDIS, LocalCluster.redisSentinel(folder.resolve("redis")));
            case ONE_MACHINE -> throw new IllegalArgumentException("One machine needs no stage");
            case CLUSTER -> {
                replace(Service.REDIS, LocalCluster.redisCluster(folder.resolve("redis")));
                replace(Service.RABBITMQ, LocalCluster.rabbitMq(folder.resolve("rabbitmq")));
            }
        }
        settings.putAll(Map.of(
                "SECKILL_NAMESPACE",
                NAMESPACE,
                "SECKILL_TRUSTED_PROXIES",
                OWN_ADDRESS,
                "SECKILL_WARM_UP_SECONDS",
                "0",
                "SECKILL_SSO_ISSUER",
                SSO_PARTY,
                "SECKILL_SSO_AUDIENCE",
                SSO_PARTY,
                "SECKILL_SSO_SHARED_KEY",
                services.password("sso") + services.password("sso.more")));
    }

    private void replace(Service service, LocalCluster cluster) {
        clusters.put(service, cluster);
        settings.put(setting(service), cluster.url());
        services.kill(service);
    }

    private static String setting(Service service) {
        return "SECKILL_" + service.name() + "_URL";
    }

    private String directUrl(Service service) {
        return requireNonNull(services.environment().get(setting(service)));
    }

    String setting(String name) {
        return requireNonNull(settings.get(name));
    }

    LocalServices services() {
        return services;
    }

    Path dataOf(Service service) {
        return folder.resolve("home").resolve(Json.name(service));
    }

    Tap tap(Service service) {
        return requireNonNull(taps.get(service));
    }

    LocalCluster cluster(Service service) {
        return requireNonNull(clusters.get(service));
    }

    URI url(int node) {
        return URI.create("http://127.0.0.1:" + ports.get(node));
    }

    ChildJvm node(int node) {
        return requireNonNull(nodes.get(node));
    }

    void startAll() throws IOException, InterruptedException {
        startFirst(WORKER + 1);
    }

    /** Starts so many nodes together, counted from 0. */
    void startFirst(int count) throws IOException, InterruptedException {
        for (int node = 0; node < count; node++) {
            launch(node, Map.of());
        }
        for (ChildJvm node : nodes.values()) {
            node.awaitReady();
        }
    }

    void start(int node, Map<String, String> extra) throws IOException, InterruptedException {
        launch(node, extra);
        node(node).awaitReady();
    }

    private void launch(int node, Map<String, String> extra) throws IOException {
        Map<String, String> own = new HashMap<>(settings);
        own.put("SECKILL_PORT", ports.get(node).toString());
        own.put("SECKILL_ROLE", node == WORKER ? "worker" : "all");
        own.putAll(extra);
        nodes.put(
                node,
                ChildJvm.seckill(
                        NODE_FLAGS, List.of("serve"), own, ports.get(node), folder.resolve("node-" + node + ".log")));
    }

    void kill(int node) {
        ProcessHandle.of(node(node).pid()).ifPresent(process -> {
            process.destroyForcibly();
            process.onExit().join();
        });
    }

    void freeze(long pid, Duration time) throws IOException, InterruptedException {
        frozen.add(pid);
        signal("STOP", pid);
        try {
            Thread.sleep(time.toMillis());
        } finally {
            signal("CONT", pid);
            frozen.remove(pid);
        }
    }

    private static void signal(String name, long pid) throws IOException, InterruptedException {
        ChildJvm.run(List.of("sh", "-c", "kill -" + name + " " + pid));
    }

    Outside outside() {
        return outside;
    }

    Vertx vertx() {
        return vertx;
    }

    Sql connectToMysql() {
        return new Sql(MysqlUrl.parse(directUrl(Service.MYSQL)));
    }

    /** One command on a connection of its own, since Redis may have been restarted after the last. Gives the reply's text. */
    String askRedis(Command command, Object... arguments) throws TimeoutException {
        Redis redis = Redis.createClient(vertx, directUrl(Service.REDIS));
        try {
            return String.valueOf(await(redis.send(Request.cmd(command, arguments))));
        } finally {
            await(redis.close());
        }
    }

    /** The caller stops it. */
    RabbitMQClient connectToRabbitMq() throws TimeoutException {
        RabbitMQClient client = RabbitMQClient.create(vertx, new RabbitMQOptions().setUri(directUrl(Service.RABBITMQ)));
        await(client.start());
        return client;
    }

    static <T extends @Nullable Object> T await(Future<T> call) throws TimeoutException {
        return call.await(DEADLINE_SECONDS, TimeUnit.SECONDS);
    }

    private void stopOwnProcesses() throws IOException, InterruptedException {
        for (long pid : frozen) {
            signal("CONT", pid);
        }
        nodes.keySet().forEach(this::kill);
        for (Tap tap : taps.values()) {
            tap.close();
        }
        for (LocalCluster cluster : clusters.values()) {
            cluster.close();
        }
    }

    @Override
    public void close() {
        vertx.close().await();
        services.close();
    }
}
