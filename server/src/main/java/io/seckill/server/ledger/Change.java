package io.seckill.server.ledger;

import io.seckill.model.order.OrderStatus;
import org.jspecify.annotations.Nullable;

/** What the ledger tells a gate. A rebuild replays a snapshot in the same terms. */
public sealed interface Change {
    record Limits(GateRow gate) implements Change {}

    record Terms(SaleRow sale) implements Change {}

    record Add(long saleId, int units) implements Change {}

    /** Only in a snapshot: otherwise the gate makes its own markers. */
    record Hold(
            OrderId id,
            long shopperId,
            int quantity,
            OrderStatus status,
            @Nullable Long key) implements Change {}

    /** Only in a snapshot: an order that has ended. */
    record Had(OrderId id, long shopperId, @Nullable Long key) implements Change {}

    record Mark(OrderId id, long shopperId, OrderStatus status) implements Change {}

    record Drop(OrderId id, long shopperId) implements Change {}

    record Lapse(long saleId, long shopperId) implements Change {}

    /** Only raises the change number, which tells an audit that the ledger moved under it. */
    record Nothing() implements Change {}
}
