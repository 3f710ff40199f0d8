package io.seckill.server.live;

import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Replies;
import io.seckill.server.stock.Gates;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Finds what the gates have sold that the ledger lacks. */
record Queues(Redis redis, Gates gates) {

    /** @param lagMillis the age of the gate's oldest unsettled entry */
    record Queue(int units, long lagMillis) {
        static final Queue EMPTY = new Queue(0, 0);
    }

    /** Redis's own time, on which the gates stamp their entries. */
    static Future<Long> redisMillis(Redis redis) {
        return redis.call(Command.TIME).map(time -> Replies.longAt(time, 0) * 1000 + Replies.longAt(time, 1) / 1000);
    }

    /** Awaits. The rows must have been read before the call, so that the gates are no older than they are. */
    Map<Long, Queue> read(Collection<SaleRow> sales) {
        long nowMillis = redisMillis(redis).await();
        Map<Long, Future<Queue>> asked = new HashMap<>();
        sales.stream()
                .filter(SaleRow::sellsThroughGate)
                .forEach(sale -> asked.put(sale.id(), gates.unsettled(sale).map(gate -> queue(sale, gate, nowMillis))));
        Map<Long, Queue> queues = new HashMap<>();
        asked.forEach((saleId, queue) -> queues.put(saleId, queue.await()));
        return queues;
    }

    private static Queue queue(SaleRow sale, Gates.Unsettled gate, long nowMillis) {
        Entry oldest = gate.oldest();
        Long available = gate.available();
        if (oldest == null || available == null) {
            return Queue.EMPTY;
        }
        // Entries take no units.
        long most = sale.isDraw() || sale.awaitsLine() ? 0 : gate.backlog() * sale.maxQuantity();
        return new Queue(
                (int) Math.clamp(sale.available() - available, 0, most), Math.max(0, nowMillis - oldest.atMillis()));
    }
}
