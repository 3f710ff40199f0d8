package io.seckill.model.sale;

public enum SaleState {
    DRAFT,
    SCHEDULED,
    /** A fair start takes entries. */
    LOBBY,
    OPEN,
    SOLD_OUT,
    PAUSED,
    DRAWING,
    ENDED
}
