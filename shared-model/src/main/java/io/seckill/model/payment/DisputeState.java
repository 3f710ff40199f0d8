package io.seckill.model.payment;

public enum DisputeState {
    OPEN,
    LOST,
    WON
}
