package io.seckill.model.payment;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an order's money stands, as its shopper sees it. */
public record OrderPayment(
        Progress state,

        @Doc("Those that fit the order and the device; empty unless it is held")
        List<PayWith> methods,

        @Doc("What the shopper must mend before a built-in provider can be used") @Nullable
        Obstacle obstacle,

        long goodsMinor,
        long deliveryMinor,
        long taxMinor,

        @Doc("Whether the tax is inside the goods and the delivery, and not added to them")
        boolean taxIncluded,

        long totalMinor,
        String currency,
        @Doc("Of the attempt that is under way") @Nullable PayWith provider,

        @Doc("Null while the hold's clock is stopped, and where it has no deadline") @Nullable
        Instant payBy,

        long comingBackMinor,
        long refundedMinor) {

    public enum Progress {
        /** Nothing is to be paid, and nothing was. */
        NONE,
        UNPAID,
        /** It waits for its turn at the provider. */
        QUEUED,
        /** The provider is being asked whether it was paid. */
        CONFIRMING,
        PAID,
        COMING_BACK,
        REFUNDED
    }

    public enum Obstacle {
        ADDRESS_REQUIRED,
        NO_DELIVERY,
        /** It stands in the way of every method. */
        HOUSEHOLD_LIMIT
    }
}
