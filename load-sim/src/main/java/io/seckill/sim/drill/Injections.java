package io.seckill.sim.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.db.local.LocalCluster;
import io.seckill.db.local.Service;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.vertx.core.buffer.Buffer;
import io.vertx.rabbitmq.RabbitMQClient;
import io.vertx.redis.client.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How each {@link Fault} is brought about and undone. */
final class Injections {
    /** Marks an outbox entry of purchases, as the gate answers it and as the broker is sent it. */
    static final String IN_RESERVATION = " R ";

    private static final List<String> QUEUES = IntStream.range(0, 4)
            .mapToObj(shard -> Stage.NAMESPACE + ".orders." + shard)
            .toList();
    private static final int SKEW_SECONDS = 30;
    private static final int FORGED_UNITS = 500;

    private Injections() {}

    static void killNode(Round round, int node) throws Exception {
        round.stage().kill(node);
        round.pause();
        round.stage().start(node, Map.of());
        round.expectSelling();
    }

    static void rollingRestart(Round round) throws Exception {
        for (int node = 0; node <= Stage.WORKER; node++) {
            round.stage().node(node).stop();
            round.stage().start(node, Map.of());
            round.expectSelling();
        }
    }

    /** The node keeps its wrong clock until something restarts it, so later faults meet it too. */
    static void skewClock(Round round) throws Exception {
        String offset = (round.random().nextBoolean() ? "+" : "-") + SKEW_SECONDS + "s";
        String library = ChildJvm.run(List.of("faketime", "-m", "-f", offset, "printenv", "LD_PRELOAD"))
                .strip();
        round.stage().node(0).stop();
        round.stage()
                .start(
                        0,
                        Map.of(
                                "LD_PRELOAD",
                                library,
                                "FAKETIME",
                                offset,
                                "FAKETIME_DONT_FAKE_MONOTONIC",
                                "1",
                                "FAKETIME_FORCE_MONOTONIC_FIX",
                                "0"));
        require(
                round.admin().live().status().nodes().stream()
                        .anyMatch(node -> Math.abs(node.clockOffsetMillis()) > SKEW_SECONDS * 900),
                "No node's clock is off");
        round.expectSelling();
        Thread.sleep(Round.PAYMENT_WINDOW_SECONDS * 1000L);
    }

    static void kill(Round round, Service service) throws Exception {
        round.stage().services().kill(service);
        restart(round, service);
    }

    private static void restart(Round round, Service service) throws Exception {
        round.pause();
        round.stage().services().start(service);
        round.expectSelling();
    }

    static void freeze(Round round, long pid, int seconds) throws Exception {
        round.stage().freeze(pid, Duration.ofSeconds(seconds));
        round.expectSelling();
    }

    static void cut(Round round, Service service, Tap.Trigger trigger) throws Exception {
        Tap tap = round.stage().tap(service);
        tap.takeCuts();
        tap.cutAt(trigger);
        round.pause();
        Round.await(() -> tap.takeCuts() > 0, "No connection was cut");
        tap.cutAt(null);
        round.expectSelling();
    }

    static void emptyRedis(Round round) throws Exception {
        // With neither the broker nor the ledger to take them, there are reservations that only Redis has.
        round.stage().services().kill(Service.RABBITMQ);
        try (Sql ledger = round.stage().connectToMysql()) {
            ledger.update("LOCK TABLES orders READ");
            round.awaitNewOrders(5);
            round.stage().askRedis(Command.FLUSHALL);
        }
        restart(round, Service.RABBITMQ);
    }

    static void restoreRedis(Round round) throws Exception {
        Path data = round.stage().dataOf(Service.REDIS).resolve("appendonlydir");
        Map<Path, byte[]> copy = new HashMap<>();
        for (Path file : within(data)) {
            copy.put(file, Files.readAllBytes(file));
        }
        round.pause();
        round.stage().services().kill(Service.REDIS);
        empty(data);
        for (Map.Entry<Path, byte[]> file : copy.entrySet()) {
            Files.write(file.getKey(), file.getValue());
        }
        restart(round, Service.REDIS);
    }

    static void wipeRabbitMq(Round round) throws Exception {
        round.stage().services().kill(Service.RABBITMQ);
        empty(round.stage().dataOf(Service.RABBITMQ).resolve("data"));
        restart(round, Service.RABBITMQ);
    }

    static void empty(Path folder) throws IOException {
        for (Path file : within(folder)) {
            Files.delete(file);
        }
    }

    /** Everything below the folder, deepest first. */
    private static List<Path> within(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.skip(1).sorted(Comparator.reverseOrder()).toList();
        }
    }

    static void starveMysqlPool(Round round) throws Exception {
        try (Sql ledger = round.stage().connectToMysql()) {
            ledger.update("LOCK TABLES gates WRITE, sales WRITE, orders WRITE");
            Thread.sleep(6000);
        }
        round.expectSelling();
    }

    static void poison(Round round) throws Exception {
        byte[] noise = new byte[300];
        round.random().nextBytes(noise);
        String sale = Long.toHexString(round.plenty().number());
        List<byte[]> messages = List.of(
                noise,
                new byte[0],
                "1 1 1 1 1 R 1 0000001".getBytes(UTF_8),
                (sale + " " + sale + " 1 1 1 R zz").getBytes(UTF_8),
                (sale + " " + sale + " 1 1 1 W é -5").getBytes(UTF_8));
        RabbitMQClient broker = round.stage().connectToRabbitMq();
        for (String queue : QUEUES) {
            for (byte[] message : messages) {
                publish(broker, queue, message);
            }
        }
        Stage.await(broker.stop());
        round.expectSelling();
    }

    /** The copies go to any queue, so that another worker often races the first. */
    static void deliverTwice(Round round) throws Exception {
        BlockingQueue<byte[]> copies = new LinkedBlockingQueue<>();
        RabbitMQClient broker = round.stage().connectToRabbitMq();
        round.stage().tap(Service.RABBITMQ).onMessage(copies::add);
        for (int copied = 0; copied < 100; copied++) {
            byte[] copy = copies.poll(30, TimeUnit.SECONDS);
            if (copy == null) {
                throw new HarnessFailure("No message came to be copied");
            }
            publish(broker, QUEUES.get(round.random().nextInt(QUEUES.size())), copy);
        }
        round.stage().tap(Service.RABBITMQ).onMessage(_ -> {});
        Stage.await(broker.stop());
        round.expectSelling();
    }

    private static void publish(RabbitMQClient broker, String queue, byte[] message) throws TimeoutException {
        Stage.await(broker.basicPublish("", queue, Buffer.buffer(message)));
        require(broker.isOpenChannel(), "The broker refused a message");
    }

    static void inflate(Round round, boolean inLedgerToo) throws Exception {
        long saleId = round.scarce().number();
        if (inLedgerToo) {
            try (Sql ledger = round.stage().connectToMysql()) {
                ledger.update(
                        "UPDATE sales SET stock = stock + ?, available = available + ? WHERE id = ?",
                        FORGED_UNITS,
                        FORGED_UNITS,
                        saleId);
            }
        }
        round.stage()
                .askRedis(
                        Command.HINCRBY,
                        round.scarce().gateKey(),
                        "available:" + Long.toHexString(saleId),
                        FORGED_UNITS);
        Thread.sleep(3000);
        round.expectSelling();
    }

    static void sentinelFailover(Round round) throws Exception {
        LocalCluster redis = round.stage().cluster(Service.REDIS);
        failOver(
                round,
                redis,
                member -> redis.ask(member, "INFO replication").matches("(?s).*role:master.*state=online.*"));
    }

    static void loseClusterMaster(Round round) throws Exception {
        LocalCluster redis = round.stage().cluster(Service.REDIS);
        String gate = round.plenty().gateKey();
        // A replica, or the master of other slots, answers MOVED.
        failOver(round, redis, member -> redis.ask(member, "EXISTS " + gate).contains(":1"));
    }

    private static void failOver(Round round, LocalCluster redis, IntPredicate isMaster) throws Exception {
        int master =
                IntStream.range(0, redis.size()).filter(isMaster).findFirst().orElseThrow();
        redis.kill(master);
        Round.await(() -> IntStream.range(0, redis.size()).anyMatch(isMaster), "No replica was promoted");
        round.expectSelling();
        redis.start(master);
        redis.awaitReplication();
    }

    /** Each member in turn, so every queue loses its leader at least once. */
    static void loseQuorumLeader(Round round) throws Exception {
        LocalCluster brokers = round.stage().cluster(Service.RABBITMQ);
        for (int member = 0; member < brokers.size(); member++) {
            brokers.kill(member);
            round.expectSelling();
            brokers.start(member);
            round.pause();
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new HarnessFailure(otherwise);
        }
    }
}
