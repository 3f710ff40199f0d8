package io.seckill.model.webhook;

public enum DeliveryState {
    PENDING,
    DELIVERED,
    /** Every attempt failed. It can still be resent. */
    FAILED
}
