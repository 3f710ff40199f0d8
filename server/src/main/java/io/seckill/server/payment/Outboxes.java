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
import java.util.List;

/** Finds the orders that a gate has accepted and the ledger may not have yet. Calls block. */
public final class Outboxes {
    private final Platform platform;
    private final Gates gates;

    public Outboxes(Platform platform, Gates gates) {
        this.platform = platform;
        this.gates = gates;
    }

    /** A condition on {@code sales s} and {@code gates g} that holds where {@link #queued} can find anything. */
    public static String canHaveQueued() {
        return "g.loaded AND s.phase IN ('live', 'closing')";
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
