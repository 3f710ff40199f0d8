package io.seckill.server.stock;

import io.seckill.server.ledger.SaleRow;
import org.jspecify.annotations.Nullable;

/**
 * A shopper's try at buying, as the gate is asked it.
 *
 * @param key the hash of its {@code Idempotency-Key}
 * @param seenPriceMinor the only price at which it may succeed
 */
public record Attempt(
        SaleRow sale,
        long shopperId,
        int quantity,
        boolean mayWait,
        @Nullable Long key,
        @Nullable Long seenPriceMinor) {

    public Attempt(SaleRow sale, long shopperId, int quantity, boolean mayWait) {
        this(sale, shopperId, quantity, mayWait, null, null);
    }
}
