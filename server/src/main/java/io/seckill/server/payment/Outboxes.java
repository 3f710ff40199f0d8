package io.seckill.server.payment;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Platform;
import io.seckill.server.stock.Gates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Finds the orders that a gate has accepted and the ledger may not have yet. Calls block. */
public final class Outboxes {
    /** Few enough to leave purchases their room on the connection to Redis. */
    private static final int GATES_AT_ONCE = 250;

    private final Platform platform;
    private final Gates gates;

    public Outboxes(Platform platform, Gates gates) {
        this.platform = platform;
        this.gates = gates;
    }

    /**
     * The gates whose outboxes are not empty, among those of the sales that meet a condition on {@code sales s}. An order
     * that was accepted before the call, and is behind another gate, is in the ledger afterwards.
     */
    public Set<Long> busyGates(String sales) {
        List<Long> gateIds = platform.database()
                .call(sql -> sql.list(
                        "SELECT DISTINCT g.id FROM sales s JOIN gates g ON g.id = s.gate_id WHERE g.loaded AND s.phase IN ('live', 'closing') AND "
                                + sales,
                        row -> row.getLong(1)));
        Set<Long> busy = new HashSet<>();
        for (int from = 0; from < gateIds.size(); from += GATES_AT_ONCE) {
            Map<Long, CompletableFuture<Long>> lengths = new HashMap<>();
            gateIds.subList(from, Math.min(gateIds.size(), from + GATES_AT_ONCE))
                    .forEach(id ->
                            lengths.put(id, platform.redis().call(redis -> redis.xlen(gates.key(id) + ":outbox"))));
            lengths.forEach((id, length) -> {
                if (Futures.await(length) > 0) {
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
                    .map(Entry::parse)
                    .filter(entry -> entry.saleId() == sale.id())
                    .forEach(entry -> entry.reservations()
                            .forEach(reservation -> orders.add(new OrderRow(
                                    reservation.id(),
                                    reservation.shopperId(),
                                    reservation.quantity(),
                                    OrderStatus.QUEUED,
                                    true,
                                    entry.atMillis(),
                                    null,
                                    false,
                                    null,
                                    null,
                                    null))));
            return true;
        });
        return orders;
    }

    /**
     * Whether an id that the ledger lacks may yet be stored, or may turn out to be lost. If not, and the ledger still
     * lacks it afterwards, it was never issued.
     */
    public boolean mayHold(OrderId id) {
        return platform.database()
                .call(sql -> SaleRow.find(sql, id.saleId()))
                .filter(sale -> id.epoch() > 0 && usesOutbox(sale))
                .filter(sale ->
                        queued(sale).stream().anyMatch(order -> order.id().equals(id))
                                || !Futures.await(gates.holding(sale, 0)).usable())
                .isPresent();
    }

    private boolean usesOutbox(SaleRow sale) {
        // Redis opens the sale by its own clock, which may be a little ahead.
        long soonMillis = platform.clock().millis() + 60_000;
        return sale.pipeline().usesGate()
                && sale.phase() != Phase.DRAFT
                && !sale.pastGate()
                && sale.startsAt() <= soonMillis;
    }
}
