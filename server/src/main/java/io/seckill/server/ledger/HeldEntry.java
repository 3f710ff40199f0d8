package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An entry whose orders have all just been stored as held, so that they are known without being read. */
public record HeldEntry(Entry entry, @Nullable Long expiresAt) {

    public Map<OrderId, OrderRow> orders() {
        return entry.reservations().stream().collect(Collectors.toMap(Entry.Reservation::id, this::order));
    }

    private OrderRow order(Entry.Reservation of) {
        return new OrderRow(
                of.id(),
                of.shopperId(),
                of.quantity(),
                OrderStatus.HELD,
                true,
                entry.atMillis(),
                expiresAt,
                false,
                null,
                null,
                null,
                of.ownPriceMinor(),
                null);
    }
}
