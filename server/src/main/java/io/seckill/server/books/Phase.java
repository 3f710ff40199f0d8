package io.seckill.server.books;

/** How far a sale's books have come. What shoppers see also depends on the time and the stock. */
public enum Phase {
    DRAFT,
    LIVE,
    /** The gate refuses purchases, and those that it accepted are being stored. */
    CLOSING,
    /** A draw's entries are all stored, and are being ranked or await the outside value. Or a fair start has ended undrawn. */
    DRAWING,
    /** Only the waitlist can still get units. */
    WAITLIST,
    /** What was unsold has gone back to the product. */
    CLOSED,
    DELETED
}
