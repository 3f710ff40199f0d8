package io.seckill.model.order;

public enum OrderStatus {
    QUEUED,
    HELD,
    PAID,
    REFUNDED,
    CANCELLED,
    EXPIRED,
    REJECTED
}
