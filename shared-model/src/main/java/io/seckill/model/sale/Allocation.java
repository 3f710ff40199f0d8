package io.seckill.model.sale;

public enum Allocation {
    FIRST_COME,
    /** Everyone who enters before the close has the same chance. */
    DRAW,
    /** Those in the lobby at the start are drawn into a line, and take turns that they must claim. */
    FAIR_START
}
