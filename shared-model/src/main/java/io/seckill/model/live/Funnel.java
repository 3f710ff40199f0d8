package io.seckill.model.live;

import io.seckill.model.Doc;

/** Counts since the sale began. The first three count requests, so a shopper who tries again counts again. */
public record Funnel(
        @Doc("Captchas issued") long captchas,
        @Doc("Paths issued") long paths,
        @Doc("Buy calls, however they were answered") long attempts,
        @Doc("Purchases accepted") long orders,
        @Doc("Orders that were paid; counted less often than the rest in a very large sale") long paid) {}
