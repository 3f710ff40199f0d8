package io.seckill.model.sale;

/** Whether a sale's access lets one shopper in, now or at its start. */
public record Admittance(boolean admitted) {}
