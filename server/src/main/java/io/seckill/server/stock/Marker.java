package io.seckill.server.stock;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Changes;
import io.seckill.server.ledger.OrderId;

/** What the gate knows of a shopper's live order. */
public record Marker(OrderId id, int quantity, OrderStatus status) {

    static Marker parse(long saleId, String text) {
        return new Marker(
                new OrderId(saleId, Long.parseLong(text, 0, 16, 16)),
                Integer.parseInt(text, 16, 18, 16) & 0x7f,
                Changes.status(text.charAt(18)));
    }
}
