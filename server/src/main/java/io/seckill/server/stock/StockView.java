package io.seckill.server.stock;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one node knows of one sale's stock without asking Redis. Event loops read it; the poll writes it. */
public final class StockView {
    static final int UNKNOWN = -1;

    private static final long DEMAND_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** While it lasts, the sale is sold out and only these shoppers, sorted, can have an order. */
    record Lease(long expiresNanos, long[] winners) {}

    private volatile int remaining = UNKNOWN;
    private volatile @Nullable Lease lease;
    private volatile long demandedNanos = System.nanoTime() - DEMAND_NANOS;

    public int remaining(int ifUnknown) {
        int known = remaining;
        return known == UNKNOWN ? ifUnknown : known;
    }

    /** True only if it is certain that the gate would answer "sold out". Asking keeps the view fresh. */
    public boolean soldOutFor(long shopperId, long nowNanos) {
        // Rarely written, so that the event loops do not fight over it.
        if (nowNanos - demandedNanos > DEMAND_NANOS / 10) {
            demandedNanos = nowNanos;
        }
        Lease current = lease;
        return current != null
                && nowNanos - current.expiresNanos < 0
                && Arrays.binarySearch(current.winners, shopperId) < 0;
    }

    /** Whether anyone has tried to buy through this node in the last few seconds. */
    public boolean busy() {
        return System.nanoTime() - demandedNanos < DEMAND_NANOS;
    }

    void update(int units, @Nullable Lease next) {
        remaining = units;
        lease = next;
    }
}
