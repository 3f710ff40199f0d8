package io.seckill.model.live;

import io.seckill.model.Doc;

/** Where a sale's units are. They add up to its stock. */
public record StockLevels(
        long available,
        long queued,
        long held,
        long paid,
        @Doc("Given back to the product") long returned) {

    public static final StockLevels EMPTY = new StockLevels(0, 0, 0, 0, 0);

    public StockLevels plus(StockLevels other) {
        return new StockLevels(
                available + other.available,
                queued + other.queued,
                held + other.held,
                paid + other.paid,
                returned + other.returned);
    }

    public long total() {
        return available + queued + held + paid + returned;
    }
}
