package io.seckill.server.order;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.seckill.server.ledger.Entry;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Isolation;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.stock.GateCodec;
import io.vertx.core.buffer.Buffer;
import io.vertx.rabbitmq.RabbitMQMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores all the messages that have arrived in one transaction, and then acknowledges them. An outage is waited out. */
final class Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(Receiver.class);

    private final Broker broker;
    private final Lane lane;
    private final Consumer<List<Entry>> store;
    private final Isolation isolation;
    private final Job job;
    private volatile @Nullable Subscription subscription;

    Receiver(Broker broker, Lane lane, Desk desk, Isolation isolation, Consumer<List<Entry>> store) {
        this.broker = broker;
        this.lane = lane;
        this.isolation = isolation;
        this.store = store;
        job = desk.every("worker-" + lane.queue(), Duration.ofMillis(200), this::receive);
    }

    boolean healthy() {
        return subscription != null && job.healthy();
    }

    private void receive() {
        Subscription current = subscription;
        if (current == null || current.broken()) {
            subscription = null;
            if (current != null) {
                current.discard();
            }
            current = new Subscription(broker.open(lane, "worker"), broker.queues(lane), job::wake);
            subscription = current;
            current.start();
        }
        storeNext(current);
        current.balance();
        if (!current.arrived().isEmpty()) {
            job.wake();
        }
    }

    private void storeNext(Subscription from) {
        List<Entry> entries = new ArrayList<>();
        List<RabbitMQMessage> taken = new ArrayList<>();
        int bytes = 0;
        for (RabbitMQMessage message : from.arrived()) {
            read(message.body(), entries);
            taken.add(message);
            bytes += message.body().length();
            if (bytes >= lane.transactionBytes()) {
                break;
            }
        }
        if (!taken.isEmpty()) {
            storeTogether(entries);
            taken.forEach(_ -> from.arrived().remove());
            from.acknowledge(taken.getLast());
        }
    }

    private static void read(Buffer message, List<Entry> entries) {
        try {
            entries.addAll(
                    message.toString(ISO_8859_1).lines().map(GateCodec::entry).toList());
        } catch (IllegalArgumentException e) {
            LOG.warn(
                    "Dropped a message of {} bytes that cannot be read; any order in it is still in its outbox",
                    message.length());
        }
    }

    /** What is stored apart is not awaited: if that fails, it is still in its outbox. */
    private void storeTogether(List<Entry> entries) {
        Map<Boolean, List<Entry>> bySuspicion = entries.stream()
                .collect(Collectors.partitioningBy(entry -> isolation.suspects().contains(entry.saleId())));
        List<Entry> together = requireNonNull(bySuspicion.get(false));
        List<Entry> apart = requireNonNull(bySuspicion.get(true));
        try {
            if (!together.isEmpty()) {
                store.accept(together);
            }
        } catch (RuntimeException e) {
            isolation.blame(together.stream().map(Entry::saleId).toList(), e);
            apart = entries;
        }
        apart.stream()
                .collect(Collectors.groupingBy(Entry::saleId))
                .forEach((saleId, own) -> isolation.alone(saleId, () -> {
                    storeEach(own);
                    return true;
                }));
    }

    /** So that an entry which cannot be stored keeps none of its sale's others out. */
    private void storeEach(List<Entry> entries) {
        try {
            store.accept(entries);
        } catch (Outage e) {
            throw e;
        } catch (RuntimeException e) {
            Job.forEach(entries, entry -> store.accept(List.of(entry)));
        }
    }
}
