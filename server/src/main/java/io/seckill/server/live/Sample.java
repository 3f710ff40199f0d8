package io.seckill.server.live;

import io.seckill.model.draw.LineCounts;
import io.seckill.model.live.Funnel;
import io.seckill.model.live.StockLevels;
import io.seckill.server.ledger.SaleRow;
import org.jspecify.annotations.Nullable;

/**
 * One sale as the {@link Sampler} last found it.
 *
 * @param funnel without its payments, which the {@link BookWatch} counts
 * @param running whether it is about to open, open, or still has holds to settle
 * @param moved whether its stock differs from the sample before
 */
record Sample(
        SaleRow sale,
        Funnel funnel,
        StockLevels stock,
        long queueLagMillis,
        boolean running,
        boolean moved,
        @Nullable LineCounts line) {

    /** Whether it counts in the figures of all sales together. */
    boolean real() {
        return running && sale.policy().counted();
    }
}
