package io.seckill.model.report;

import io.seckill.model.order.OrderStatus;
import org.jspecify.annotations.Nullable;

/**
 * What to search for; each part that is set must match.
 *
 * @param scopeId a sale's or a campaign's id
 * @param text an order's id, a shopper's id, or a phone number as typed
 */
public record OrderFilter(
        @Nullable String scopeId,
        @Nullable OrderStatus status,
        @Nullable String text) {
    public static final OrderFilter ALL = new OrderFilter(null, null, null);
}
