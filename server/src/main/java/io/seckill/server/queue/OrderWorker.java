package io.seckill.server.queue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import io.seckill.model.Ids;
import io.seckill.server.ledger.Entry;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.stock.Settler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores all the messages that have arrived in one transaction, and then acknowledges them. An outage is waited out. */
public final class OrderWorker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OrderWorker.class);

    private final Broker broker;
    private final Lane lane;
    private final Settler settler;
    private final Job job;
    private volatile @Nullable Subscription subscription;

    public OrderWorker(Broker broker, Lane lane, Settler settler) {
        this.broker = broker;
        this.lane = lane;
        this.settler = settler;
        job = new Job("worker-" + lane.queue(), Duration.ofMillis(200), this::work);
        job.wake();
    }

    public boolean healthy() {
        return subscription != null && job.healthy();
    }

    private void work() {
        try {
            Subscription current = subscription;
            if (current == null || current.broken()) {
                current = subscribe();
            }
            do {
                current.balance();
                storeNext(current);
            } while (!current.arrived().isEmpty());
        } catch (IOException | TimeoutException | ShutdownSignalException e) {
            unsubscribe();
            throw new Outage("RabbitMQ", requireNonNullElse(e.getCause(), e));
        }
    }

    private Subscription subscribe() throws IOException, TimeoutException {
        unsubscribe();
        Subscription fresh = new Subscription(broker.open(lane, "worker"), broker.queues(lane), () -> job.wake());
        subscription = fresh;
        fresh.start();
        return fresh;
    }

    private void storeNext(Subscription from) throws IOException {
        List<Entry> entries = new ArrayList<>();
        int messages = 0;
        int bytes = 0;
        long lastTag = 0;
        for (Delivery delivery : from.arrived()) {
            read(delivery.getBody(), entries);
            lastTag = delivery.getEnvelope().getDeliveryTag();
            messages++;
            bytes += delivery.getBody().length;
            if (bytes >= lane.transactionBytes()) {
                break;
            }
        }
        store(entries);
        for (int i = 0; i < messages; i++) {
            from.arrived().remove();
        }
        if (messages > 0) {
            from.channel().basicAck(lastTag, true);
        }
    }

    private static void read(byte[] message, List<Entry> entries) {
        try {
            entries.addAll(
                    new String(message, ISO_8859_1).lines().map(Entry::parse).toList());
        } catch (IllegalArgumentException e) {
            LOG.warn(
                    "Dropped a message of {} bytes that cannot be read; any order in it is still in its outbox",
                    message.length);
        }
    }

    private void store(List<Entry> entries) {
        try {
            if (!entries.isEmpty()) {
                var unused = settler.store(entries);
            }
        } catch (Outage e) {
            throw e;
        } catch (RuntimeException e) {
            if (entries.size() > 1) {
                entries.forEach(entry -> store(List.of(entry)));
            } else {
                LOG.error(
                        "An entry of {} cannot be stored, and stays in its outbox",
                        Ids.SALE.format(entries.get(0).saleId()),
                        e);
            }
        }
    }

    private void unsubscribe() {
        Subscription old = subscription;
        subscription = null;
        Broker.discard(old == null ? null : old.channel());
    }

    @Override
    public void close() {
        job.close();
        unsubscribe();
    }
}
