package io.seckill.model;

/** What a member of staff or an API key may do. */
public enum Role {
    @Doc("Reads everything but secrets, access codes, guest lists, payment methods, the staff and the keys")
    VIEWER,
    @Doc(
            "Also runs products, sales, orders, refunds and rehearsals, and sets the shop's look and pages, delivery zones, rate limits, bans and switches")
    MERCHANT,
    @Doc(
            "Also manages staff, API keys, payment methods, mail and SMS, sign-in, webhooks, backups, the shop's place and the defences' thresholds, and erases shoppers")
    OWNER;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
