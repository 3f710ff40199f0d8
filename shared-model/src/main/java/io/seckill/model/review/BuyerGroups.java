package io.seckill.model.review;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The review of a sale, with the other sales of its article in its campaign. */
public record BuyerGroups(
        @Doc("The paid, held and waiting orders that were compared")
        int orders,

        @Doc("False where there were too many, and the last of those who wait were left out")
        boolean complete,

        @Nullable Integer householdLimit,
        @Doc("All that were found") int groups,
        @Doc("Held or paid by accounts in any group") int units,

        @Doc("The largest groups; those that rest on the carrier's phone alone come last")
        List<BuyerGroup> items) {}
