package io.seckill.model.defence;

public enum BanKind {
    SHOPPER,
    /** One address, or a range of them. */
    ADDRESS
}
