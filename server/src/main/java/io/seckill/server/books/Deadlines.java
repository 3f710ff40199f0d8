package io.seckill.server.books;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** When a hold lapses. Time in which the shop was down, or which its clock skipped, is not the shopper's. */
public final class Deadlines {
    /** For a payment that was made meanwhile to be reported again. */
    public static final long GRACE_MILLIS = 120_000;

    private Deadlines() {}

    /** The window starts when the order is stored, so time spent queued is not taken from the shopper. */
    public static @Nullable Long ofNewHold(BookedSale sale, long nowMillis) {
        Integer seconds = sale.paymentWindowSeconds();
        return seconds == null ? null : nowMillis + seconds * 1000L;
    }

    /** For units given to one who waited. In a fair start the payment window begins only at the claim. */
    public static @Nullable Long ofNewTurn(BookedSale sale, long nowMillis) {
        FairStart fair = sale.fairStart();
        return fair == null ? ofNewHold(sale, nowMillis) : Long.valueOf(nowMillis + fair.claimSeconds() * 1000L);
    }

    /** It has the lost time back and at least the grace, but no more than a new hold would have. */
    public static long afterLosing(BookedSale sale, long deadline, long lostMillis, long nowMillis) {
        return restored(deadline, lostMillis, nowMillis, ofNewHold(sale, nowMillis));
    }

    /** The same for a turn that has yet to be claimed. */
    public static long ofTurnAfterLosing(BookedSale sale, long deadline, long lostMillis, long nowMillis) {
        return restored(deadline, lostMillis, nowMillis, ofNewTurn(sale, nowMillis));
    }

    private static long restored(long deadline, long lostMillis, long nowMillis, @Nullable Long latest) {
        long restored = Math.max(deadline + lostMillis, nowMillis + GRACE_MILLIS);
        return Math.max(deadline, Math.min(restored, requireNonNullElse(latest, restored)));
    }

    /** How much later a sale and its list end after the clock has stepped forward to now: the part of the step that it ran. */
    public static long delayAfterStep(BookedSale sale, long stepMillis, long nowMillis) {
        return Math.clamp(nowMillis - sale.startsAt(), 0, stepMillis);
    }
}
