package io.seckill.server.books;

/** Where units can be. The last four are a sale's counters, and add up to its stock. */
public enum Account {
    /** Where a merchant's stock, and a rehearsal's, comes from. */
    OUTSIDE,
    PRODUCT,
    AVAILABLE,
    HELD,
    PAID,
    /** Counted in the sale, and back in the product's stock. */
    RETURNED
}
