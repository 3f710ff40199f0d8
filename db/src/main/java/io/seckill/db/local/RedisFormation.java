package io.seckill.db.local;

import static io.seckill.db.local.LocalCluster.SENTINEL_MASTER;
import static io.seckill.db.local.LocalCluster.await;

import io.seckill.db.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starts Redis processes and joins them into one service. Each way returns the service's URL. */
final class RedisFormation {
    private static final int REPLICAS = 2;
    private static final int SENTINELS = 3;
    private static final int MASTERS = 3;
    private static final int SLOTS = 16_384;
    private static final int NODE_ID_LENGTH = 40;

    private final LocalCluster cluster;

    RedisFormation(LocalCluster cluster) {
        this.cluster = cluster;
    }

    String sentinel() throws IOException, InterruptedException {
        int master = addMember("");
        for (int replica = 0; replica < REPLICAS; replica++) {
            addMember("replicaof " + Ports.LOOPBACK + " " + master);
        }
        cluster.awaitReplication();
        List<Integer> sentinels = Stream.generate(Ports::free).limit(SENTINELS).toList();
        String config = """
                sentinel monitor %1$s %2$s %3$d 2
                sentinel auth-pass %1$s %4$s
                sentinel down-after-milliseconds %1$s 1000
                sentinel failover-timeout %1$s 3000
                """.formatted(SENTINEL_MASTER, Ports.LOOPBACK, master, cluster.password());
        for (int port : sentinels) {
            Home home = cluster.newHome();
            cluster.addHelper(home, configure(home, port, config, "--sentinel"));
        }
        await(() -> sentinels.stream()
                .allMatch(port -> Ports.ask(port, "INFO sentinel\r\n")
                        .contains("slaves=" + REPLICAS + ",sentinels=" + SENTINELS)));
        return url("redis-sentinel", sentinels) + "#" + SENTINEL_MASTER;
    }

    String sharded() throws IOException, InterruptedException {
        List<Integer> buses = Stream.generate(Ports::free).limit(2 * MASTERS).toList();
        for (int member = 0; member < buses.size(); member++) {
            addMember("""
                    cluster-enabled yes
                    cluster-node-timeout 1500
                    cluster-require-full-coverage no
                    cluster-replica-validity-factor 0
                    cluster-port %d
                    """.formatted(buses.get(member)));
            cluster.ask(member, "CLUSTER SET-CONFIG-EPOCH " + (member + 1));
            if (member < MASTERS) {
                int first = SLOTS * member / MASTERS;
                int last = SLOTS * (member + 1) / MASTERS - 1;
                cluster.ask(member, "CLUSTER ADDSLOTSRANGE " + first + " " + last);
            }
            if (member > 0) {
                int firstPort = cluster.ports().get(0);
                cluster.ask(member, "CLUSTER MEET " + Ports.LOOPBACK + " " + firstPort + " " + buses.get(0));
            }
        }
        for (int master = 0; master < MASTERS; master++) {
            replicate(master, master + MASTERS);
        }
        cluster.awaitReplication();
        await(() -> IntStream.range(0, cluster.size()).allMatch(this::knowsEveryReplica));
        return url("redis-cluster", cluster.ports());
    }

    private void replicate(int master, int replica) throws InterruptedException {
        String id = cluster.ask(master, "CLUSTER MYID")
                .lines()
                .filter(line -> line.length() == NODE_ID_LENGTH)
                .findFirst()
                .orElseThrow();
        // It is refused until the replica has heard of that master.
        await(() -> !cluster.ask(replica, "CLUSTER REPLICATE " + id).contains("-ERR"));
    }

    private boolean knowsEveryReplica(int member) {
        return cluster.ask(member, "CLUSTER INFO").contains("cluster_state:ok")
                && cluster.ask(member, "CLUSTER NODES").split(" (myself,)?slave ").length > MASTERS;
    }

    /** Returns the new member's port. */
    private int addMember(String ownConfig) throws IOException, InterruptedException {
        int port = Ports.free();
        String config = """
                requirepass %1$s
                masterauth %1$s
                appendonly yes
                appendfsync always
                save ""
                repl-diskless-sync-delay 0
                %2$s
                """.formatted(cluster.password(), ownConfig);
        Home home = cluster.newHome();
        cluster.addMember(home, configure(home, port, config), port);
        return port;
    }

    /** Writes the configuration once and for all, since Sentinel and Redis keep what they learn in it. */
    private Recipe configure(Home home, int port, String config, String... flags) throws IOException {
        Path server = cluster.programs().choose(home, "redis", "redis-server");
        Disk.replace(
                home.folder("redis").resolve("redis.conf"),
                "bind " + Ports.LOOPBACK + "\nport " + port + "\n" + config);
        List<String> command = new ArrayList<>(List.of(server.toString(), "./redis.conf"));
        command.addAll(List.of(flags));
        return new Configured(command, port, cluster.password());
    }

    private String url(String scheme, List<Integer> ports) {
        return ports.stream()
                .map(port -> Ports.LOOPBACK + ":" + port)
                .collect(Collectors.joining(",", scheme + "://:" + cluster.password() + "@", ""));
    }

    private record Configured(List<String> command, int port, String password) implements Recipe {
        @Override
        public String name() {
            return "redis";
        }

        @Override
        public ProcessBuilder prepare() {
            return new ProcessBuilder(command);
        }

        /** A Sentinel has no password, so it refuses the first line and still answers the second. */
        @Override
        public boolean answers() {
            return Ports.ask(port, "AUTH " + password + "\r\nPING\r\n").contains("+PONG");
        }
    }
}
