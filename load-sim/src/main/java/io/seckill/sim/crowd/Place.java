package io.seckill.sim.crowd;

import io.seckill.model.draw.SizeLine;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.sim.admin.FairStart;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A simulated shopper's place in a fair start, which they follow by the public line as the storefront's page does. */
final class Place {
    private final String orderId;
    private boolean mayBeLate;
    private @Nullable Integer latePlace;
    private @Nullable SizeLine line;
    private long movedNanos = System.nanoTime();

    Place(Purchase entry) {
        orderId = entry.orderId();
        mayBeLate = entry.status() == OrderStatus.WAITLISTED;
    }

    void saw(SizeLine now) {
        if (line == null || FairStart.hasMoved(line, now)) {
            movedNanos = System.nanoTime();
        }
        line = now;
    }

    void saw(Order order) {
        latePlace = order.latePlace();
        mayBeLate &= latePlace == null && order.rank() == null;
    }

    Duration untilNextLook() {
        return line == null ? Duration.ZERO : Pace.after(line, orderId, FairStart.CLAIM_SECONDS);
    }

    /** A latecomer asks once for their place. After that, nobody asks before their turn. */
    boolean mustAsk() {
        return mayBeLate || isReached();
    }

    boolean isWorthWaiting() {
        return !standsStill() && (line == null || mustAsk() || !FairStart.isSettled(line));
    }

    private boolean standsStill() {
        return System.nanoTime() - movedNanos > FairStart.PATIENCE.toNanos();
    }

    private boolean isReached() {
        return line != null && (latePlace == null ? line.hasReached(orderId, 1) : line.hasReached(latePlace, 1));
    }
}
