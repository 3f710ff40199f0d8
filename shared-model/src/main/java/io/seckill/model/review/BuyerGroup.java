package io.seckill.model.review;

import io.seckill.model.Doc;
import java.util.List;

/** Orders of two accounts or more that look like one buyer's. */
public record BuyerGroup(
        @Doc("The commonest first") List<Reason> reasons,
        int accounts,
        @Doc("Held or paid") int units,
        @Doc("Orders that are entered or on the waitlist") int waiting,
        int orderCount,

        @Doc("Up to 1,000: those that wait first, so that they are the first to be removed")
        List<GroupedOrder> orders) {

    public record Reason(
            Likeness likeness,
            @Doc("How many orders share it with another") int orders) {}
}
