package io.seckill.model.sale;

public enum Allocation {
    FIRST_COME,
    /** Everyone who enters before the close has the same chance. */
    DRAW
}
