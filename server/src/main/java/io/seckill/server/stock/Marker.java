package io.seckill.server.stock;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import org.jspecify.annotations.Nullable;

/** What the gate knows of a shopper's live order. */
public record Marker(
        OrderId id,
        int quantity,
        OrderStatus status,
        @Nullable Long ownPriceMinor) {}
