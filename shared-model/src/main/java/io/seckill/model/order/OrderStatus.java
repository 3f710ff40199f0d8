package io.seckill.model.order;

/** The gate's markers store a status by its place here, so a new one goes last. */
public enum OrderStatus {
    QUEUED,
    HELD,
    PAID,
    REFUNDED,
    CANCELLED,
    EXPIRED,
    REJECTED,
    /** In a draw that has not been drawn. */
    ENTERED,
    WAITLISTED
}
