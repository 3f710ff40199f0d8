package io.seckill.server.live;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Redis;
import io.seckill.server.stock.Gates;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Finds what the gates have sold that the ledger lacks, without reading their outboxes through. */
final class Queues {
    /** @param lagMillis the age of the gate's oldest unsettled entry */
    record Queue(int units, long lagMillis) {
        static final Queue EMPTY = new Queue(0, 0);
    }

    private final Redis redis;
    private final Gates gates;

    Queues(Redis redis, Gates gates) {
        this.redis = redis;
        this.gates = gates;
    }

    /** Redis's own time, on which the gates stamp their entries. */
    static CompletableFuture<Long> redisMillis(Redis redis) {
        return redis.call(commands -> commands.time())
                .thenApply(time -> Long.parseLong(time.get(0)) * 1000 + Long.parseLong(time.get(1)) / 1000);
    }

    /** Blocks. The rows must have been read before the call, so that the gates are no older than they are. */
    Map<Long, Queue> read(Collection<SaleRow> sales) {
        CompletableFuture<Long> now = redisMillis(redis);
        Map<Long, CompletableFuture<Queue>> asked = new HashMap<>();
        for (SaleRow sale : sales) {
            if (sale.pipeline().usesGate() && (sale.phase() == Phase.LIVE || sale.phase() == Phase.CLOSING)) {
                asked.put(sale.id(), read(sale, now));
            }
        }
        Map<Long, Queue> queues = new HashMap<>();
        asked.forEach((saleId, queue) -> queues.put(saleId, Futures.await(queue)));
        return queues;
    }

    private CompletableFuture<Queue> read(SaleRow sale, CompletableFuture<Long> now) {
        String gate = gates.key(sale.gateId());
        return redis.call(commands -> commands.hmget(gate, "backlog", "available:" + Long.toHexString(sale.id())))
                .thenCompose(fields -> {
                    long backlog = Long.parseLong(fields.get(0).getValueOrElse("0"));
                    if (backlog == 0 || !fields.get(1).hasValue()) {
                        return CompletableFuture.completedFuture(Queue.EMPTY);
                    }
                    // A draw's entries take no units.
                    long most = sale.isDraw() ? 0 : backlog * sale.maxQuantity();
                    long sold = sale.available() - Long.parseLong(fields.get(1).getValue());
                    int units = (int) Math.max(0, Math.min(most, sold));
                    return oldestEntries(gate)
                            .thenCombine(
                                    now,
                                    (oldest, millis) -> new Queue(
                                            units,
                                            oldest.isEmpty()
                                                    ? 0
                                                    : Math.max(
                                                            0,
                                                            millis
                                                                    - oldest.get(0)
                                                                            .atMillis())));
                });
    }

    private CompletableFuture<List<Entry>> oldestEntries(String gate) {
        return redis.call(commands -> commands.xrange(gate + ":outbox", Range.unbounded(), Limit.from(1)))
                .thenApply(messages -> messages.stream()
                        .map(message ->
                                Entry.parse(requireNonNull(message.getBody().get("e"))))
                        .toList());
    }
}
