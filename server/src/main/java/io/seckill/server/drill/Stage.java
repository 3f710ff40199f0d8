package io.seckill.server.drill;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import io.seckill.db.MysqlUrl;
import io.seckill.db.local.LocalCluster;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Ports;
import io.seckill.db.local.Service;
import io.seckill.model.Json;
import io.seckill.server.bench.ChildJvm;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Private services, two nodes that do everything and one that only works, each a process that can be harmed. */
final class Stage implements AutoCloseable {
    static final int API_NODES = 2;
    static final int WORKER = 2;
    static final String SSO_PARTY = "drill";

    private static final List<String> NODE_COMMAND =
            List.of("-XX:TieredStopAtLevel=1", "io.seckill.server.cli.Main", "serve");

    private final Path folder;
    private final LocalServices services;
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
        try {
            arrange(topology);
            // Together, on an empty database: they must migrate it once between them.
            for (int node = 0; node <= WORKER; node++) {
                launch(node, Map.of());
            }
            for (ChildJvm node : nodes.values()) {
                node.awaitReady();
            }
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
            case CLUSTER -> {
                replace(Service.REDIS, LocalCluster.redisCluster(folder.resolve("redis")));
                replace(Service.RABBITMQ, LocalCluster.rabbitMq(folder.resolve("rabbitmq")));
            }
        }
        settings.putAll(Map.of(
                "SECKILL_TRUSTED_PROXIES",
                "127.0.0.1",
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

    void start(int node, Map<String, String> extra) throws IOException, InterruptedException {
        launch(node, extra);
        node(node).awaitReady();
    }

    private void launch(int node, Map<String, String> extra) throws IOException {
        Map<String, String> own = new HashMap<>(settings);
        own.put("SECKILL_PORT", ports.get(node).toString());
        own.put("SECKILL_ROLE", node == WORKER ? "worker" : "all");
        own.putAll(extra);
        nodes.put(node, ChildJvm.launch(NODE_COMMAND, own, ports.get(node), folder.resolve("node-" + node + ".log")));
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

    MysqlUrl mysql() {
        return MysqlUrl.parse(directUrl(Service.MYSQL));
    }

    Connection connectToMysql() throws SQLException {
        return DriverManager.getConnection(mysql().jdbcUrl(), mysql().user(), mysql().password());
    }

    /** The caller closes it. */
    Redis connectToRedis() {
        return new Redis(Settings.from(services.environment()));
    }

    /** The caller closes its connection. */
    Channel connectToRabbitMq() throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setUri(directUrl(Service.RABBITMQ));
        return factory.newConnection().createChannel();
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
        services.close();
    }
}
