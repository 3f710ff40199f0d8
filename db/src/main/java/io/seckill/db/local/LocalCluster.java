package io.seckill.db.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Several Redis or RabbitMQ processes on loopback that form one service, for drills. Members are numbered from 0. */
public final class LocalCluster implements AutoCloseable {
    public static final String SENTINEL_MASTER = "seckill";

    private static final int REPLICATED = 3;
    private static final int CLUSTERED = 6;
    private static final int SLOTS = 16_384;
    private static final Duration FORMING_LIMIT = Duration.ofSeconds(90);

    private final Programs programs = new Programs(System.getenv());
    private final Path folder;
    private final String password = UUID.randomUUID().toString().replace("-", "");
    private final List<Home> homes = new ArrayList<>();
    private final List<Child> members = new ArrayList<>();
    private final List<Integer> ports = new ArrayList<>();
    private final List<Child> helpers = new ArrayList<>();
    private String url = "";

    private interface Former {
        String form(LocalCluster cluster) throws IOException, InterruptedException;
    }

    private LocalCluster(Path folder) {
        this.folder = folder;
    }

    /** A master (member 0), two replicas and three Sentinels. */
    public static LocalCluster redisSentinel(Path folder) throws IOException, InterruptedException {
        return start(folder, LocalCluster::formSentinel);
    }

    /** Three masters (members 0 to 2), each with a replica. */
    public static LocalCluster redisCluster(Path folder) throws IOException, InterruptedException {
        return start(folder, LocalCluster::formRedisCluster);
    }

    public static LocalCluster rabbitMq(Path folder) throws IOException, InterruptedException {
        return start(folder, LocalCluster::formRabbitMq);
    }

    private static LocalCluster start(Path folder, Former former) throws IOException, InterruptedException {
        LocalCluster cluster = new LocalCluster(folder);
        try {
            cluster.url = former.form(cluster);
            return cluster;
        } catch (IOException | InterruptedException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** The setting by which a node finds the service. */
    public String url() {
        return url;
    }

    public int size() {
        return members.size();
    }

    public void kill(int member) throws IOException, InterruptedException {
        members.get(member).stop(false);
    }

    public void start(int member) throws IOException, InterruptedException {
        members.get(member).start();
    }

    /** A Redis member's reply to one inline command, as it came; empty if the member is down. */
    public String ask(int member, String command) {
        return askPort(ports.get(member), "AUTH " + password + "\r\n" + command);
    }

    /** Waits until every Redis member is a master or a replica in step with one. */
    public void awaitReplication() throws InterruptedException {
        await(() -> IntStream.range(0, size())
                .mapToObj(member -> ask(member, "INFO replication"))
                .allMatch(info -> info.contains("role:master") || info.contains("master_link_status:up")));
    }

    private String formSentinel() throws IOException, InterruptedException {
        for (int member = 0; member < REPLICATED; member++) {
            addRedis(member == 0 ? "" : "replicaof " + Ports.LOOPBACK + " " + ports.get(0));
        }
        awaitReplication();
        List<Integer> sentinels = Stream.generate(Ports::free).limit(REPLICATED).toList();
        for (int port : sentinels) {
            String config =
                    """
                    sentinel monitor NAME %s %d 2
                    sentinel auth-pass NAME %s
                    sentinel down-after-milliseconds NAME 1000
                    sentinel failover-timeout NAME 3000
                    """.formatted(Ports.LOOPBACK, ports.get(0), password).replace("NAME", SENTINEL_MASTER);
            helpers.add(redis(port, config, List.of("--sentinel")));
            helpers.get(helpers.size() - 1).start();
        }
        await(() -> sentinels.stream()
                .allMatch(port -> askPort(port, "INFO sentinel").contains("slaves=2,sentinels=3")));
        return "redis-sentinel://:" + password + "@" + addresses(sentinels) + "#" + SENTINEL_MASTER;
    }

    private String formRedisCluster() throws IOException, InterruptedException {
        int firstBus = 0;
        for (int member = 0; member < CLUSTERED; member++) {
            int bus = Ports.free();
            addRedis(
                    "cluster-enabled yes\ncluster-node-timeout 1500\ncluster-require-full-coverage no\ncluster-replica-validity-factor 0\ncluster-port "
                            + bus);
            ask(member, "CLUSTER SET-CONFIG-EPOCH " + (member + 1));
            if (member < REPLICATED) {
                ask(
                        member,
                        "CLUSTER ADDSLOTSRANGE " + SLOTS * member / REPLICATED + " "
                                + (SLOTS * (member + 1) / REPLICATED - 1));
            }
            if (member == 0) {
                firstBus = bus;
            } else {
                ask(member, "CLUSTER MEET " + Ports.LOOPBACK + " " + ports.get(0) + " " + firstBus);
            }
        }
        for (int member = REPLICATED; member < CLUSTERED; member++) {
            int replica = member;
            String master = ask(member - REPLICATED, "CLUSTER MYID")
                    .lines()
                    .filter(line -> line.length() == 40)
                    .findFirst()
                    .orElseThrow();
            await(() -> !ask(replica, "CLUSTER REPLICATE " + master).contains("-ERR"));
        }
        awaitReplication();
        await(() -> IntStream.range(0, size())
                .allMatch(member -> ask(member, "CLUSTER INFO").contains("cluster_state:ok")
                        && ask(member, "CLUSTER NODES").split(" (myself,)?slave ").length > REPLICATED));
        return "redis-cluster://:" + password + "@" + addresses(ports);
    }

    private void addRedis(String config) throws IOException, InterruptedException {
        int port = Ports.free();
        ports.add(port);
        members.add(redis(
                port,
                "requirepass %s\nmasterauth %s\nappendonly yes\nappendfsync always\nsave \"\"\nrepl-diskless-sync-delay 0\n%s\n"
                        .formatted(password, password, config),
                List.of()));
        start(members.size() - 1);
    }

    private Child redis(int port, String config, List<String> flags) throws IOException {
        Home home = newHome();
        // Written once, since Sentinel and Redis keep what they learn in it.
        Home.write(
                home.folder("redis").resolve("redis.conf"),
                "bind " + Ports.LOOPBACK + "\nport " + port + "\n" + config);
        List<String> command = Stream.concat(
                        Stream.of(programs.choose(home, "redis", "redis-server").toString(), "./redis.conf"),
                        flags.stream())
                .toList();
        return new Child(
                home,
                new Recipe() {
                    @Override
                    public String name() {
                        return "redis";
                    }

                    @Override
                    public ProcessBuilder prepare() {
                        return new ProcessBuilder(command);
                    }

                    @Override
                    public boolean answers() {
                        return askPort(port, "AUTH " + password + "\r\nPING").contains("+PONG");
                    }
                },
                programs.ownProcessGroup());
    }

    private String formRabbitMq() throws IOException, InterruptedException {
        StringJoiner urls = new StringJoiner(",");
        int mapperPort = Ports.free();
        for (int member = 0; member < REPLICATED; member++) {
            Home home = newHome();
            home.remember("rabbitmq.password", password);
            home.remember("epmd.port", Integer.toString(mapperPort));
            RabbitMq broker = new RabbitMq(home, programs);
            urls.add(broker.url());
            members.add(new Child(
                    home,
                    clustered(broker, home.folder(broker.name()), member, mapperPort),
                    programs.ownProcessGroup()));
            if (member == 0) {
                helpers.add(new Child(home, broker.portMapper(), programs.ownProcessGroup()));
                helpers.get(0).start();
            }
            start(member);
        }
        return urls.toString();
    }

    /** Each member joins the first, which starts alone. */
    private Recipe clustered(RabbitMq broker, Path brokerFolder, int member, int mapperPort) {
        return new Recipe() {
            @Override
            public String name() {
                return broker.name();
            }

            @Override
            public ProcessBuilder prepare() throws IOException {
                ProcessBuilder builder = broker.prepare();
                builder.environment().put("RABBITMQ_NODENAME", "seckill" + member + "@localhost");
                builder.environment().put("ERL_EPMD_PORT", Integer.toString(mapperPort));
                Home.write(brokerFolder.resolve(".erlang.cookie"), password);
                if (member > 0) {
                    Path config = brokerFolder.resolve("rabbitmq.conf");
                    Home.write(
                            config,
                            Files.readString(config) + "cluster_formation.peer_discovery_backend = classic_config\n"
                                    + "cluster_formation.classic_config.nodes.1 = seckill0@localhost\n"
                                    + "cluster_formation.classic_config.nodes.2 = seckill" + member + "@localhost\n");
                }
                return builder;
            }

            @Override
            public boolean answers() {
                return broker.answers();
            }
        };
    }

    private Home newHome() throws IOException {
        Home home = Home.open(folder.resolve(Integer.toString(homes.size())));
        homes.add(home);
        return home;
    }

    private static String addresses(List<Integer> ports) {
        return ports.stream().map(port -> Ports.LOOPBACK + ":" + port).collect(Collectors.joining(","));
    }

    private static String askPort(int port, String command) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(2000);
            socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException down) {
            return "";
        }
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + FORMING_LIMIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new LocalServicesException(
                        "The cluster did not form within " + FORMING_LIMIT.toSeconds() + " seconds.");
            }
            Thread.sleep(50);
        }
    }

    /** Kills the members, whose data nobody will want. */
    @Override
    public void close() throws IOException {
        try {
            for (Child child : Stream.concat(members.stream(), helpers.stream()).toList()) {
                child.retire();
                child.stop(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        for (Home home : homes) {
            home.close();
        }
    }
}
