package io.seckill.model.sale;

public enum SaleState {
    DRAFT,
    SCHEDULED,
    OPEN,
    SOLD_OUT,
    PAUSED,
    DRAWING,
    ENDED
}
