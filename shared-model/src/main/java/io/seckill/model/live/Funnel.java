package io.seckill.model.live;

import io.seckill.model.Doc;

/** Counts since the sale began. The first three count requests, so a shopper who tries again counts again. */
public record Funnel(
        @Doc("Captchas issued") long captchas,
        @Doc("Paths issued") long paths,
        @Doc("Buy calls, however they were answered") long attempts,
        @Doc("Purchases accepted") long orders,

        @Doc("Orders that were paid; counted less often than the rest in a very large sale")
        long paid) {

    public static final Funnel EMPTY = ofPaid(0);

    public static Funnel ofPaid(long paid) {
        return new Funnel(0, 0, 0, 0, paid);
    }

    public Funnel plus(Funnel other) {
        return new Funnel(
                captchas + other.captchas,
                paths + other.paths,
                attempts + other.attempts,
                orders + other.orders,
                paid + other.paid);
    }
}
