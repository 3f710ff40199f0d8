package io.seckill.server.stock;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one node knows of one sale's stock without asking Redis. Event loops read it; the poll writes it. */
public final class StockView {
    static final int UNKNOWN = -1;

    /** While it lasts, the sale is sold out and only these shoppers, sorted, can have an order. */
    record Lease(long expiresNanos, long[] winners) {}

    private volatile int remaining = UNKNOWN;
    private volatile @Nullable Lease lease;
    private volatile boolean inDemand;

    public int remaining(int ifUnknown) {
        int known = remaining;
        return known == UNKNOWN ? ifUnknown : known;
    }

    /** True only if it is certain that the gate would answer "sold out". Asking keeps the view fresh. */
    public boolean soldOutFor(long shopperId, long nowNanos) {
        if (!inDemand) {
            inDemand = true;
        }
        Lease current = lease;
        return current != null
                && nowNanos - current.expiresNanos < 0
                && Arrays.binarySearch(current.winners, shopperId) < 0;
    }

    void update(int units, @Nullable Lease next) {
        remaining = units;
        lease = next;
    }

    boolean takeDemand() {
        boolean was = inDemand;
        inDemand = false;
        return was;
    }
}
