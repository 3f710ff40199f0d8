package io.seckill.server.queue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.MessageProperties;
import com.rabbitmq.client.ShutdownSignalException;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Publishes outbox entries: all that arrived while the last message awaited its confirmation go in the next. */
public final class Relay implements AutoCloseable {
    private static final int MAX_WAITING_BYTES = 16 << 20;
    private static final int MESSAGES_PER_CONFIRM = 256;
    private static final long CONFIRM_MILLIS = 3000;

    /**
     * A message and its transaction cost as much as a hundred orders do, so the relay pauses to make them fewer: for a
     * millisecond per this many bytes that it has just sent. A lone shopper's entry is smaller, and never waits. It is
     * also the most that shoppers who each await their result can get through, about 16,000 orders a second.
     */
    private static final int BYTES_PER_PAUSE_MILLI = 400;

    private static final int MAX_PAUSE_MILLIS = 50;

    /** A transaction pays again for each gate that it locks, so a crowd on many gates is gathered for longer. */
    private static final int GATES_PER_EXTRA_MILLI = 3;

    private static final int MAX_EXTRA_MILLIS = 300;

    private final Broker broker;
    private final Lane lane;
    private final List<String> queues;
    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waitingBytes = new AtomicInteger();
    private final AtomicBoolean returned = new AtomicBoolean();
    private final Job job;
    private volatile @Nullable Channel channel;

    public Relay(Broker broker, Lane lane) {
        this.broker = broker;
        this.lane = lane;
        queues = broker.queues(lane);
        job = new Job("relay-" + lane.queue(), Duration.ofMillis(200), this::publish);
        job.wake();
    }

    /** Never blocks. An entry that finds no room, or no broker, is left to be sent again from the outbox. */
    public boolean offer(String entry) {
        if (waitingBytes.get() > MAX_WAITING_BYTES) {
            return false;
        }
        waitingBytes.addAndGet(entry.length());
        waiting.add(entry);
        job.wake();
        return true;
    }

    public boolean connected() {
        Channel current = channel;
        return current != null && current.isOpen();
    }

    private void publish() {
        try {
            Channel current = channel;
            if (current == null && lane == Lane.SINGLE && waiting.isEmpty()) {
                return;
            }
            if (current == null || !current.isOpen() || returned.getAndSet(false)) {
                current = connect();
            }
            while (!waiting.isEmpty()) {
                int pauseMillis = sendWaiting(current);
                current.waitForConfirmsOrDie(CONFIRM_MILLIS);
                TimeUnit.MILLISECONDS.sleep(lane == Lane.SINGLE ? 0 : pauseMillis);
            }
        } catch (IOException | TimeoutException | InterruptedException | ShutdownSignalException e) {
            disconnect();
            while (!waiting.isEmpty()) {
                take();
            }
            throw new Outage("RabbitMQ", requireNonNullElse(e.getCause(), e));
        }
    }

    private Channel connect() throws IOException, TimeoutException {
        disconnect();
        Channel fresh = broker.open(lane, "relay");
        channel = fresh;
        fresh.confirmSelect();
        // A message comes back when its queue has been deleted; connecting again declares it.
        fresh.addReturnListener(message -> returned.set(true));
        return fresh;
    }

    /** Gives the pause that is due after it. */
    private int sendWaiting(Channel to) throws IOException {
        Set<String> gates = new HashSet<>();
        int bytes = 0;
        Map<Integer, StringJoiner> messages = new HashMap<>();
        for (int sent = 0; sent < MESSAGES_PER_CONFIRM && !waiting.isEmpty(); ) {
            String entry = take();
            String gate = entry.substring(0, entry.indexOf(' '));
            gates.add(gate);
            bytes += entry.length();
            int shard = lane.shardOf(gate);
            StringJoiner message = messages.computeIfAbsent(shard, ignored -> new StringJoiner("\n"))
                    .add(entry);
            if (message.length() >= lane.messageBytes()) {
                send(to, shard, message);
                messages.remove(shard);
                sent++;
            }
        }
        for (Map.Entry<Integer, StringJoiner> message : messages.entrySet()) {
            send(to, message.getKey(), message.getValue());
        }
        return Math.min(
                bytes / BYTES_PER_PAUSE_MILLI,
                MAX_PAUSE_MILLIS + Math.min(gates.size() / GATES_PER_EXTRA_MILLI, MAX_EXTRA_MILLIS));
    }

    private void send(Channel to, int shard, StringJoiner message) throws IOException {
        to.basicPublish(
                "",
                queues.get(shard),
                true,
                MessageProperties.MINIMAL_PERSISTENT_BASIC,
                message.toString().getBytes(ISO_8859_1));
    }

    private String take() {
        String entry = waiting.remove();
        waitingBytes.addAndGet(-entry.length());
        return entry;
    }

    private void disconnect() {
        Channel old = channel;
        channel = null;
        Broker.discard(old);
    }

    @Override
    public void close() {
        job.close();
        disconnect();
    }
}
