package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.stock.GateCodec;
import io.seckill.server.stock.Gates;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the orders that a gate has accepted and the ledger may not have yet. Calls await. */
public record Outboxes(Database database, Clock clock, Gates gates) {
    /** Few enough to leave purchases their room on the connection to Redis. */
    private static final int GATES_AT_ONCE = 250;

    /**
     * The gates whose outboxes are not empty, among those of the sales that meet a condition on {@code sales s}. An order
     * that was accepted before the call, and is behind another gate, is in the ledger afterwards.
     */
    public Set<Long> busyGates(String sales) {
        List<Long> gateIds = database.call(sql -> sql.list(
                "SELECT DISTINCT g.id FROM sales s JOIN gates g ON g.id = s.gate_id WHERE g.loaded AND s.phase IN ('live', 'closing') AND "
                        + sales,
                row -> row.getLong(1)));
        Set<Long> busy = new HashSet<>();
        for (int from = 0; from < gateIds.size(); from += GATES_AT_ONCE) {
            Map<Long, Future<Long>> lengths = new HashMap<>();
            gateIds.subList(from, Math.min(gateIds.size(), from + GATES_AT_ONCE))
                    .forEach(id -> lengths.put(id, gates.outboxLength(id)));
            lengths.forEach((id, length) -> {
                if (length.await() > 0) {
                    busy.add(id);
                }
            });
        }
        return busy;
    }

    /**
     * The sale's reservations in the outbox. Some may be stored already, so read the ledger after this and let its rows
     * win: then no order is missed.
     */
    public List<OrderRow> queued(SaleRow sale) {
        List<OrderRow> orders = new ArrayList<>();
        if (!usesOutbox(sale)) {
            return orders;
        }
        gates.readOutbox(sale.gateId(), page -> {
            page.stream()
                    .map(GateCodec::entry)
                    .filter(entry -> entry.saleId() == sale.id())
                    .forEach(entry -> entry.reservations()
                            .forEach(reservation ->
                                    orders.add(OrderRow.unstored(reservation, OrderStatus.QUEUED, entry.atMillis()))));
            return true;
        });
        return orders;
    }

    /**
     * Whether an id that the ledger lacks may yet be stored, or may turn out to be lost. If not, and the ledger still
     * lacks it afterwards, it was never issued.
     */
    public boolean mayHold(OrderId id) {
        return database.call(sql -> SaleRow.find(sql, id.saleId()))
                .filter(sale -> id.epoch() > 0 && usesOutbox(sale))
                .filter(sale -> queued(sale).stream()
                                .anyMatch(order -> order.id().equals(id))
                        || !gates.holding(sale, List.of(Ids.NONE)).await().usable())
                .isPresent();
    }

    private boolean usesOutbox(SaleRow sale) {
        // Redis opens the sale by its own clock, which may be a little ahead.
        long soonMillis = clock.millis() + 60_000;
        return sale.sellsThroughGate() && sale.startsAt() <= soonMillis;
    }
}
