package io.seckill.model.draw;

public enum LineStage {
    /** Until the start, also before the lobby opens. */
    LOBBY,
    /** From the start until the key is published. */
    DRAWING,
    SERVING,
    /** Every unit is paid for, so only a restock or a refund could bring another turn. */
    SOLD_OUT,
    /** No more turns are given. */
    CLOSED
}
