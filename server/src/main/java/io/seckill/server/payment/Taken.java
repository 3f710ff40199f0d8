package io.seckill.server.payment;

/** What the books made of a provider's word on a transaction. */
enum Taken {
    /** It is another shop's, and is left alone. */
    FOREIGN,
    KNOWN,
    RECORDED,
    /** It is ours, and does not fit what the books have. */
    DIFFERS
}
