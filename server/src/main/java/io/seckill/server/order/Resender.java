package io.seckill.server.order;

import io.seckill.server.stock.Gates;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.stock.StockViews;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sees to an outbox whose oldest entry has not moved for a while, which means that a message was lost: first by sending it
 * again, and then by storing it without the broker. A long queue that is flowing moves its oldest entry all the time.
 */
final class Resender {
    private static final long FIRST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);
    private static final long LONGEST_WAIT_NANOS = TimeUnit.SECONDS.toNanos(24);
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private static final class Stall {
        final long sinceNanos = System.nanoTime();
        long sentNanos = sinceNanos;
        long waitNanos = FIRST_WAIT_NANOS;
    }

    private final StockViews views;
    private final Gates gates;
    private final Relay relay;
    private final BooleanSupplier ledgerReachable;
    private final @Nullable Consumer<StockViews.Outbox> storeDirectly;
    private final Map<StockViews.Outbox, Stall> stalls = new HashMap<>();
    private long brokerSeenNanos = System.nanoTime();

    /** {@code storeDirectly} is null on a node that stores no orders. */
    Resender(
            StockVerticle stock,
            Relay relay,
            BooleanSupplier ledgerReachable,
            @Nullable Consumer<StockViews.Outbox> storeDirectly) {
        views = stock.views();
        gates = stock.gates();
        this.relay = relay;
        this.ledgerReachable = ledgerReachable;
        this.storeDirectly = storeDirectly;
    }

    void round() {
        long nowNanos = System.nanoTime();
        if (relay.open()) {
            brokerSeenNanos = nowNanos;
        }
        List<StockViews.Outbox> outboxes = views.outboxes();
        stalls.keySet().retainAll(new HashSet<>(outboxes));
        for (StockViews.Outbox outbox : outboxes) {
            Stall stall = stalls.computeIfAbsent(outbox, _ -> new Stall());
            if (!ledgerReachable.getAsBoolean()) {
                stall.waitNanos = FIRST_WAIT_NANOS;
            } else if (storeDirectly != null
                    && (nowNanos - stall.sinceNanos >= PATIENCE_NANOS
                            || nowNanos - brokerSeenNanos >= PATIENCE_NANOS)) {
                storeDirectly.accept(outbox);
            } else if (!relay.open()) {
                stall.waitNanos = FIRST_WAIT_NANOS;
            } else if (nowNanos - stall.sentNanos >= stall.waitNanos) {
                gates.readOutbox(outbox.gateId(), page -> page.stream().allMatch(relay::offer));
                stall.sentNanos = System.nanoTime();
                stall.waitNanos = Math.min(2 * stall.waitNanos, LONGEST_WAIT_NANOS);
            }
        }
    }
}
