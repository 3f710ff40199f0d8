package io.seckill.model.backup;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What is to become of a payment that has no order. */
public record Decision(
        @Doc("`refund` gives back what is left of it, once the shop is reopened. `attach` has it pay a held order."
                + " `settle` leaves the money where it is: the shopper is served by hand, or it is another shop's")
        Remedy action,

        @Doc("For `attach`") @Nullable String orderId) {
    public enum Remedy {
        REFUND,
        ATTACH,
        SETTLE
    }
}
