package io.seckill.server.books;

/** What the ledger notes in the {@code events} table for the webhooks. */
public enum EventKind {
    ORDER_HELD,
    ORDER_PAID,
    /** Cancelled or expired. */
    ORDER_LAPSED,
    ORDER_REFUND_DUE,
    SALE_OPENED,
    SALE_SOLD_OUT,
    SALE_ENDED,
    ORDER_ENTERED,
    ORDER_REFUNDED,
    SALE_MOVED,
    SALE_CANCELLED
}
