package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the ledger has stored of a rehearsal, to hold against what its shoppers were told. */
public record RehearsalTally(
        @Doc("The server's clock as it answered") Instant at,

        @Doc("Stored orders and entries, without the rejected")
        long orders,

        @Doc("Those of them that were cancelled or have expired")
        long lapsed,

        @Doc("When the ledger wrote the last of them") @Nullable
        Instant lastOrderAt) {}
