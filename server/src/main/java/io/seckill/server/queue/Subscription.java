package io.seckill.server.queue;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * One worker's share of a lane's queues, on one channel. Workers divide the queues with no coordinator: each takes
 * queues that nobody reads until it has its share, and lets go of any beyond it. Two on one queue for a moment are
 * slower, not wrong.
 */
final class Subscription {
    private static final int PREFETCH = 256;
    private static final long BALANCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** How long a worker keeps a queue that it found neglected, whatever the counts say. */
    private static final long RESCUE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Channel channel;
    private final List<String> queues;
    private final String roll;
    private final Runnable onArrival;

    /** Delivery tags mean nothing on another channel, so the messages go when their channel does. */
    private final Queue<Delivery> arrived = new ConcurrentLinkedQueue<>();

    private final Map<String, String> consumerTags = new HashMap<>();
    private final Set<String> lying = new HashSet<>();
    private final Map<String, Long> keptUntilNanos = new HashMap<>();
    private volatile boolean cancelled;
    private long balancedNanos = System.nanoTime() - BALANCE_NANOS;

    Subscription(Channel channel, List<String> queues, Runnable onArrival) {
        this.channel = channel;
        this.queues = queues;
        this.onArrival = onArrival;
        roll = queues.get(0) + ".workers";
    }

    void start() throws IOException {
        channel.basicQos(PREFETCH);
        if (queues.size() > 1) {
            // It carries no messages: its count of consumers is the count of workers.
            channel.queueDeclare(roll, true, false, false, Map.of("x-queue-type", "quorum"));
            consume(roll);
        } else {
            consume(queues.get(0));
        }
    }

    Channel channel() {
        return channel;
    }

    Queue<Delivery> arrived() {
        return arrived;
    }

    boolean broken() {
        return cancelled || !channel.isOpen();
    }

    void balance() throws IOException {
        if (queues.size() == 1 || System.nanoTime() - balancedNanos < BALANCE_NANOS) {
            return;
        }
        balancedNanos = System.nanoTime();
        long workers = Math.max(1, channel.consumerCount(roll));
        long share = (queues.size() + workers - 1) / workers;
        for (String queue : queues) {
            if (!consumerTags.containsKey(queue)) {
                if (needsReader(queue, consumerTags.size() < share)) {
                    consumerTags.put(queue, consume(queue));
                }
            } else if (workers > 1 && shouldLeave(queue, share)) {
                channel.basicCancel(consumerTags.remove(queue));
            }
        }
    }

    /** The broker goes on counting the consumers of a member that it has lost, so messages left lying count for more. */
    private boolean needsReader(String queue, boolean underShare) throws IOException {
        var state = channel.queueDeclarePassive(queue);
        if (state.getMessageCount() == 0) {
            lying.remove(queue);
        } else if (!lying.add(queue)) {
            lying.remove(queue);
            keptUntilNanos.put(queue, System.nanoTime() + RESCUE_NANOS);
            return true;
        }
        return underShare && state.getConsumerCount() == 0;
    }

    private boolean shouldLeave(String queue, long share) throws IOException {
        return System.nanoTime() - keptUntilNanos.getOrDefault(queue, balancedNanos) >= 0
                && (consumerTags.size() > share
                        || (channel.consumerCount(queue) > 1
                                && ThreadLocalRandom.current().nextBoolean()));
    }

    private String consume(String queue) throws IOException {
        return channel.basicConsume(
                queue,
                false,
                (tag, delivery) -> {
                    arrived.add(delivery);
                    onArrival.run();
                },
                tag -> cancelled = true);
    }
}
