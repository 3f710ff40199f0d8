package io.seckill.model.report;

import io.seckill.model.order.OrderStatus;
import org.jspecify.annotations.Nullable;

/**
 * What to search for; each part that is set must match.
 *
 * @param scopeId a sale's, a campaign's or an article's id
 * @param text an order's or a shopper's id, a name, a phone number, an email address, a payment's reference or a tracking number
 * @param toShip only what the packing list has
 */
public record OrderFilter(
        @Nullable String scopeId,
        @Nullable OrderStatus status,
        @Nullable String text,
        boolean toShip) {

    public static final OrderFilter ALL = new OrderFilter(null, null, null);

    public OrderFilter(@Nullable String scopeId, @Nullable OrderStatus status, @Nullable String text) {
        this(scopeId, status, text, false);
    }
}
