package io.seckill.server.ledger;

/** How far a sale's books have come. What shoppers see also depends on the time and the stock. */
public enum Phase {
    DRAFT,
    LIVE,
    /** The gate refuses purchases, and those that it accepted are being stored. */
    CLOSING,
    /** What was unsold has gone back to the product. */
    CLOSED,
    DELETED
}
