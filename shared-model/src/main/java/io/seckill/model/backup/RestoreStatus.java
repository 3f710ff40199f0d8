package io.seckill.model.backup;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the shop stands after its latest restore. A shop that was never restored has no instants. */
public record RestoreStatus(
        @Doc("Whether it waits to be reopened, and meanwhile sells, ends and sends nothing")
        boolean standby,

        @Doc("The shop has forgotten what happened after this") @Nullable
        Instant backupAt,

        @Nullable Instant restoredAt,
        @Nullable Instant reopenedAt,
        List<ProviderList> lists,

        @Doc("Payments with no order that staff have yet to decide")
        int undecided) {}
