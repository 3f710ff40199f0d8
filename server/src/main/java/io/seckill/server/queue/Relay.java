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
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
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
     * A message and its transaction cost as much as a hundred orders do, so in a crowd the relay pauses to make them
     * fewer. A lone shopper's entry is far smaller than this, and never waits.
     */
    private static final int CROWD_BYTES = 512;

    private static final long CROWD_PAUSE_MILLIS = 50;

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
                boolean crowded = lane.messageBytes() > 0 && waitingBytes.get() >= CROWD_BYTES;
                sendWaiting(current);
                current.waitForConfirmsOrDie(CONFIRM_MILLIS);
                if (crowded) {
                    Thread.sleep(CROWD_PAUSE_MILLIS);
                }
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

    private void sendWaiting(Channel to) throws IOException {
        Map<Integer, StringJoiner> messages = new HashMap<>();
        for (int sent = 0; sent < MESSAGES_PER_CONFIRM && !waiting.isEmpty(); ) {
            String entry = take();
            int shard = lane.shardOf(entry);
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
