package io.seckill.model.order;

public enum OrderStatus {
    QUEUED,
    HELD,
    PAID,
    REFUNDED,
    CANCELLED,
    EXPIRED,
    REJECTED,
    /** In a draw or a lobby that has not been drawn. */
    ENTERED,
    WAITLISTED
}
