package io.seckill.server.order;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.MessageProperties;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Troubles;
import io.seckill.server.stock.GateCodec;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.rabbitmq.RabbitMQClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Publishes outbox entries: all that arrived while the last message awaited its confirmation go in the next. */
final class Relay {
    private static final int MAX_WAITING_BYTES = 16 << 20;
    private static final int MESSAGES_PER_CONFIRM = 256;
    /** The broker tells only a publisher of an alarm, so an idle relay now and then sends an empty message. */
    private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final AMQP.BasicProperties PROBE =
            new AMQP.BasicProperties.Builder().expiration("1000").build();

    /**
     * A message and its transaction cost as much as a hundred orders do, so the relay pauses to make them fewer: for a
     * millisecond per this many bytes that it has just sent. A lone shopper's entry is smaller, and never waits. Above
     * about 6,000 orders a second, each pause gathers more than the last, up to the longest. A few hundred clients that
     * each await their order before the next purchase therefore stay under that rate.
     */
    private static final int BYTES_PER_PAUSE_MILLI = 150;

    private static final int MAX_PAUSE_MILLIS = 50;

    /** A transaction pays again for each gate that it locks, so a crowd on many gates is gathered for longer. */
    private static final int GATES_PER_EXTRA_MILLI = 3;

    private static final int MAX_EXTRA_MILLIS = 300;

    private record Message(int shard, String text) {}

    private final Broker broker;
    private final Lane lane;
    private final List<String> queues;
    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waitingBytes = new AtomicInteger();
    private final Troubles troubles;
    private final Job job;
    private volatile @Nullable BrokerChannel channel;
    private long confirmedNanos;

    Relay(Broker broker, Lane lane, Desk desk, Troubles troubles) {
        this.broker = broker;
        this.lane = lane;
        this.troubles = troubles;
        queues = broker.queues(lane);
        job = desk.every("relay-" + lane.queue(), Duration.ofMillis(200), this::publish);
    }

    Future<Void> connectNow() {
        return job.runNow();
    }

    /** Never blocks. An entry that finds no room, or no broker, is left to be sent again from the outbox. */
    boolean offer(String entry) {
        if (waitingBytes.get() > MAX_WAITING_BYTES) {
            return false;
        }
        waitingBytes.addAndGet(entry.length());
        waiting.add(entry);
        job.wake();
        return true;
    }

    /** Whether the broker takes messages. */
    boolean open() {
        BrokerChannel current = channel;
        return current != null && job.healthy() && !current.broken() && current.alarm() == null;
    }

    private void publish() {
        if (channel == null && lane == Lane.SINGLE && waiting.isEmpty()) {
            return;
        }
        try {
            BrokerChannel current = connected();
            if (!waiting.isEmpty()) {
                List<Message> messages = new ArrayList<>();
                int pauseMillis = gather(messages);
                send(current, MessageProperties.MINIMAL_PERSISTENT_BASIC, messages);
                Futures.sleep(lane == Lane.SINGLE ? 0 : pauseMillis);
            } else if (System.nanoTime() - confirmedNanos > PROBE_NANOS) {
                send(current, PROBE, List.of(new Message(0, "")));
            }
        } catch (Outage e) {
            while (!waiting.isEmpty()) {
                take();
            }
            throw e;
        }
        if (!waiting.isEmpty()) {
            job.wake();
        }
    }

    private BrokerChannel connected() {
        BrokerChannel current = channel;
        Trouble.Kind alarm = current == null ? null : current.alarm();
        if (alarm != null) {
            // The connection is kept, to hear of the alarm's end. A new one would be blocked too.
            troubles.note(alarm);
            throw new Outage(alarm.sentence());
        }
        if (current != null && !current.broken()) {
            return current;
        }
        channel = null;
        if (current != null) {
            current.discard();
        }
        BrokerChannel fresh = broker.open(lane, "relay");
        channel = fresh;
        confirmedNanos = System.nanoTime() - PROBE_NANOS;
        fresh.call(RabbitMQClient::confirmSelect);
        return fresh;
    }

    private void send(BrokerChannel to, AMQP.BasicProperties properties, List<Message> messages) {
        to.call(client -> Future.all(
                Future.all(messages.stream()
                        .map(message -> client.basicPublish(
                                "",
                                queues.get(message.shard),
                                properties,
                                Buffer.buffer(message.text.getBytes(ISO_8859_1))))
                        .toList()),
                client.waitForConfirms()));
        confirmedNanos = System.nanoTime();
    }

    /** Makes messages of what waits, and gives the pause that is due after them. */
    private int gather(List<Message> full) {
        Set<String> gates = new HashSet<>();
        int bytes = 0;
        Map<Integer, StringJoiner> messages = new HashMap<>();
        while (full.size() < MESSAGES_PER_CONFIRM && !waiting.isEmpty()) {
            String entry = take();
            String gate = GateCodec.gateOf(entry);
            gates.add(gate);
            bytes += entry.length();
            int shard = lane.shardOf(gate);
            StringJoiner message =
                    messages.computeIfAbsent(shard, _ -> new StringJoiner("\n")).add(entry);
            if (message.length() >= lane.messageBytes()) {
                full.add(new Message(shard, message.toString()));
                messages.remove(shard);
            }
        }
        messages.forEach((shard, message) -> full.add(new Message(shard, message.toString())));
        return Math.min(
                bytes / BYTES_PER_PAUSE_MILLI,
                MAX_PAUSE_MILLIS + Math.min(gates.size() / GATES_PER_EXTRA_MILLI, MAX_EXTRA_MILLIS));
    }

    private String take() {
        String entry = waiting.remove();
        waitingBytes.addAndGet(-entry.length());
        return entry;
    }
}
