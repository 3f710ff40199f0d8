package io.seckill.server.live;

import io.seckill.server.platform.Platform;
import io.seckill.server.queue.OrderWorker;
import io.seckill.server.queue.Relay;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.Auditor;
import io.seckill.server.stock.Gates;
import io.seckill.server.stock.StockViews;
import org.jspecify.annotations.Nullable;

/** The parts of a node that are observed. The worker is null on a node that stores no orders. */
public record Parts(
        Platform platform,
        String role,
        Offers offers,
        Gates gates,
        StockViews stock,
        Auditor auditor,
        Relay relay,
        @Nullable OrderWorker worker) {}
