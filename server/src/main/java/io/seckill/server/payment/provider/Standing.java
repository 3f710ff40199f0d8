package io.seckill.server.payment.provider;

/** The provider's word on an attempt. */
public sealed interface Standing {
    /** Not paid, but it still may be. */
    record Open() implements Standing {}

    /** Not paid, and it never will be. */
    record Closed() implements Standing {}

    record Paid(Transaction.Charge charge) implements Standing {}
}
