package io.seckill.model.product;

/** What stands between a price's whole part and its decimals. */
public enum DecimalMark {
    POINT,
    COMMA
}
