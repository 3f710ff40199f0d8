package io.seckill.model.order;

/** The answer to a buy call. */
public record Purchase(String orderId, OrderStatus status) {}
