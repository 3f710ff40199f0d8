package io.seckill.server.order;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.rabbitmq.QueueOptions;
import io.vertx.rabbitmq.RabbitMQConsumer;
import io.vertx.rabbitmq.RabbitMQMessage;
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

    private final BrokerChannel channel;
    private final List<String> queues;
    private final String roll;
    private final Runnable onArrival;

    /** Delivery tags mean nothing on another channel, so the messages go when their channel does. */
    private final Queue<RabbitMQMessage> arrived = new ConcurrentLinkedQueue<>();

    private final Map<String, RabbitMQConsumer> consumers = new HashMap<>();
    private final Set<String> lying = new HashSet<>();
    private final Map<String, Long> keptUntilNanos = new HashMap<>();
    private volatile boolean cancelled;
    private long balancedNanos = System.nanoTime() - BALANCE_NANOS;

    Subscription(BrokerChannel channel, List<String> queues, Runnable onArrival) {
        this.channel = channel;
        this.queues = queues;
        this.onArrival = onArrival;
        roll = queues.get(0) + ".workers";
    }

    void start() {
        channel.call(client -> client.basicQos(PREFETCH));
        if (queues.size() > 1) {
            // It carries no messages: its count of consumers is the count of workers.
            workers();
            consume(roll);
        } else {
            consume(queues.get(0));
        }
    }

    /** Acknowledges this message and all before it. */
    void acknowledge(RabbitMQMessage last) {
        channel.call(client -> client.basicAck(last.envelope().getDeliveryTag(), true));
    }

    void discard() {
        channel.discard();
    }

    private int workers() {
        return channel.call(client ->
                        client.queueDeclare(roll, true, false, false, JsonObject.of("x-queue-type", "quorum")))
                .getConsumerCount();
    }

    Queue<RabbitMQMessage> arrived() {
        return arrived;
    }

    boolean broken() {
        return cancelled || channel.broken();
    }

    void balance() {
        if (queues.size() == 1 || System.nanoTime() - balancedNanos < BALANCE_NANOS) {
            return;
        }
        balancedNanos = System.nanoTime();
        long workers = Math.max(1, workers());
        long share = (queues.size() + workers - 1) / workers;
        for (String queue : queues) {
            if (!consumers.containsKey(queue)) {
                if (needsReader(queue, consumers.size() < share)) {
                    consumers.put(queue, consume(queue));
                }
            } else if (workers > 1 && shouldLeave(queue, share)) {
                leave(requireNonNull(consumers.remove(queue)));
            }
        }
    }

    /** The broker goes on counting the consumers of a member that it has lost, so messages left lying count for more. */
    private boolean needsReader(String queue, boolean underShare) {
        var state = Broker.declare(channel, queue);
        if (state.getMessageCount() == 0) {
            lying.remove(queue);
        } else if (!lying.add(queue)) {
            lying.remove(queue);
            keptUntilNanos.put(queue, System.nanoTime() + RESCUE_NANOS);
            return true;
        }
        return underShare && state.getConsumerCount() == 0;
    }

    private boolean shouldLeave(String queue, long share) {
        return System.nanoTime() - keptUntilNanos.getOrDefault(queue, balancedNanos) >= 0
                && (consumers.size() > share
                        || (Broker.declare(channel, queue).getConsumerCount() > 1
                                && ThreadLocalRandom.current().nextBoolean()));
    }

    private RabbitMQConsumer consume(String queue) {
        return channel.call(client -> client.basicConsumer(queue, new QueueOptions().setAutoAck(false))
                .map(consumer -> consumer.endHandler(_ -> cancelled = true).handler(message -> {
                    arrived.add(message);
                    onArrival.run();
                })));
    }

    /** Cancelling blocks, although it gives a future. */
    private void leave(RabbitMQConsumer consumer) {
        channel.call(_ -> requireNonNull(Vertx.currentContext())
                .executeBlocking(() -> consumer.endHandler(null).cancel())
                .compose(cancelling -> cancelling));
    }
}
