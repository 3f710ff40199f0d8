package io.seckill.server.books;

import io.seckill.model.order.OrderStatus;

/**
 * What the rules read of an order.
 *
 * @param live whether it has its units or waits for them
 * @param place on the waitlist, or 0
 */
public record BookedOrder(long serial, long shopperId, int quantity, OrderStatus status, boolean live, int place) {}
