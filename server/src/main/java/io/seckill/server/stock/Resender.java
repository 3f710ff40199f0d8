package io.seckill.server.stock;

import io.seckill.server.platform.Platform;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Sends an outbox again when its oldest entry has not moved for a while, which means that a message was lost. A long
 * queue that is flowing moves its oldest entry all the time, so it is never sent twice.
 */
public final class Resender {
    private static final long FIRST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);
    private static final long LONGEST_WAIT_NANOS = TimeUnit.SECONDS.toNanos(24);

    private record Stall(long epoch, long entry, long sinceNanos, long waitNanos) {}

    private final Gates gates;
    private final BooleanSupplier wayOpen;
    private final Predicate<String> relay;
    private final Map<Long, Stall> stalls = new ConcurrentHashMap<>();

    /**
     * @param wayOpen false while the broker or the ledger is down, when sending again would only pile up copies
     * @param relay takes an entry, unless it has no room
     */
    public Resender(Platform platform, Gates gates, BooleanSupplier wayOpen, Predicate<String> relay) {
        this.gates = gates;
        this.wayOpen = wayOpen;
        this.relay = relay;
        platform.every("outbox-resender", Duration.ofMillis(200), this::resend);
    }

    /** The oldest entry is 0 for an empty outbox. */
    void observe(long gateId, long epoch, long oldestEntry) {
        if (oldestEntry == 0) {
            stalls.remove(gateId);
        } else {
            stalls.merge(
                    gateId,
                    new Stall(epoch, oldestEntry, System.nanoTime(), FIRST_WAIT_NANOS),
                    (old, fresh) -> old.epoch == epoch && old.entry == oldestEntry ? old : fresh);
        }
    }

    private void resend() {
        if (!wayOpen.getAsBoolean()) {
            stalls.replaceAll(
                    (gateId, stall) -> new Stall(stall.epoch, stall.entry, stall.sinceNanos, FIRST_WAIT_NANOS));
            return;
        }
        stalls.forEach((gateId, stall) -> {
            if (System.nanoTime() - stall.sinceNanos >= stall.waitNanos) {
                AtomicBoolean any = new AtomicBoolean();
                gates.readOutbox(gateId, page -> {
                    any.set(true);
                    return page.stream().allMatch(relay);
                });
                if (any.get()) {
                    stalls.replace(
                            gateId,
                            stall,
                            new Stall(
                                    stall.epoch,
                                    stall.entry,
                                    System.nanoTime(),
                                    Math.min(2 * stall.waitNanos, LONGEST_WAIT_NANOS)));
                } else {
                    stalls.remove(gateId, stall);
                }
            }
        });
    }
}
