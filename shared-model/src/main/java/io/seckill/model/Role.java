package io.seckill.model;

/** What a member of staff or an API key may do. */
public enum Role {
    /** Reads everything but secrets. */
    VIEWER,
    /** Also runs products, sales, orders and rehearsals. */
    MERCHANT,
    /** Also manages staff, keys and settings. */
    OWNER;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
