package io.seckill.model.review;

/** Why orders look like one buyer's. */
public enum Likeness {
    /** However it is spelled. */
    ADDRESS,
    /** Proven email addresses that deliver to one box. */
    MAILBOX,
    /** One recipient at one building, whatever has been added to the address. */
    RECIPIENT,
    /** The number for the carrier. Anyone can type another's, so it makes groups of its own and enlarges no other. */
    CARRIER_PHONE
}
