package io.seckill.db.local;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Several Redis or RabbitMQ processes on loopback that form one service, for drills. Members are numbered from 0. */
public final class LocalCluster implements AutoCloseable {
    public static final String SENTINEL_MASTER = "seckill";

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
        return start(folder, cluster -> new RedisFormation(cluster).sentinel());
    }

    /** Three masters (members 0 to 2), each with a replica. */
    public static LocalCluster redisCluster(Path folder) throws IOException, InterruptedException {
        return start(folder, cluster -> new RedisFormation(cluster).sharded());
    }

    public static LocalCluster rabbitMq(Path folder) throws IOException, InterruptedException {
        return start(folder, RabbitMqFormation::form);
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
        return Ports.ask(ports.get(member), "AUTH " + password + "\r\n" + command + "\r\n");
    }

    /** Waits until every Redis member is a master or a replica in step with one. */
    public void awaitReplication() throws InterruptedException {
        await(() -> IntStream.range(0, size())
                .mapToObj(member -> ask(member, "INFO replication"))
                .allMatch(info -> info.contains("role:master") || info.contains("master_link_status:up")));
    }

    Programs programs() {
        return programs;
    }

    /** The one password of all the members. */
    String password() {
        return password;
    }

    List<Integer> ports() {
        return List.copyOf(ports);
    }

    /** Starts the next member, which serves clients on {@code port}. */
    void addMember(Home home, Recipe recipe, int port) throws IOException, InterruptedException {
        ports.add(port);
        add(members, home, recipe);
    }

    /** Starts a process that the members need, and that no drill kills. */
    void addHelper(Home home, Recipe recipe) throws IOException, InterruptedException {
        add(helpers, home, recipe);
    }

    private void add(List<Child> children, Home home, Recipe recipe) throws IOException, InterruptedException {
        Child child = new Child(home, recipe, programs.ownProcessGroup());
        children.add(child);
        child.start();
    }

    Home newHome() throws IOException {
        Home home = Home.open(folder.resolve(Integer.toString(homes.size())));
        homes.add(home);
        return home;
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        if (!Child.await(condition, FORMING_LIMIT)) {
            throw new LocalServicesException(
                    "The cluster did not form within " + FORMING_LIMIT.toSeconds() + " seconds.");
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
