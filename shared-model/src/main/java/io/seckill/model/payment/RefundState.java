package io.seckill.model.payment;

public enum RefundState {
    PENDING,
    SUCCEEDED,
    FAILED
}
