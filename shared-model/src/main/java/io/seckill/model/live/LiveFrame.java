package io.seckill.model.live;

import io.seckill.model.Doc;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One second of one sale, or of all real sales together, summed over the nodes. */
public record LiveFrame(
        @Doc("On the server's clock, for a countdown") Instant at,
        @Doc("Null for all sales") @Nullable String saleId,
        @Doc("Null for all sales") @Nullable SaleState state,

        @Doc("Since the frame before, so also a rate per second")
        Outcomes requests,

        Latency latency,
        Funnel funnel,

        @Doc("Null until the ledger has been read") @Nullable
        StockLevels stock,

        @Doc("The age of the oldest purchase that MySQL does not have yet")
        long queueLagMillis,

        BooksState books,
        @Doc("Nodes heard from in the last five seconds") int nodes,

        @Doc("Services that the answering node cannot use; the figures that come from them are stale")
        List<Health.Service> down,

        @Doc("What is wrong, on any node") List<Trouble> troubles,

        @Doc("Summed over the fair starts; null where there is none") @Nullable
        LineCounts line) {}
