package io.seckill.model.live;

import io.seckill.model.Doc;

/** Where a sale's units are. They add up to its stock. */
public record StockLevels(
        long available, long queued, long held, long paid, @Doc("Given back to the product") long returned) {

    public long total() {
        return available + queued + held + paid + returned;
    }
}
