package io.seckill.server.stock;

import io.seckill.server.ledger.SaleRow;

/** A shopper's try at buying, as the gate is asked it. */
public record Attempt(SaleRow sale, long shopperId, int quantity, boolean mayWait) {}
