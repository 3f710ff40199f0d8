package io.seckill.server.stock;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.server.ledger.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Polls the gates for this node's {@link StockView}s: often while shoppers are buying, otherwise twice a second. It
 * also notices a gate that is missing and an outbox that has stalled.
 */
public final class StockViews {
    private static final Script POLL = Gates.script("poll.lua");
    private static final Duration TICK = Duration.ofMillis(50);
    private static final long BUSY_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long IDLE_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LEASE_NANOS = TimeUnit.MILLISECONDS.toNanos(400);
    private static final int GATES_PER_CALL = 100;
    private static final long SOLD_OUT = -1;

    /** The poll's own memory of one gate. */
    private static final class Watch {
        final long gateId;
        List<SaleRow> sales = List.of();
        long polledNanos = System.nanoTime() - IDLE_POLL_NANOS;
        boolean inDemand;
        long epoch;
        long[] winners = {};
        int winnersOffset;
        long backlog;

        Watch(long gateId) {
            this.gateId = gateId;
        }
    }

    private final Platform platform;
    private final Gates gates;
    private final GateKeeper keeper;
    private final Resender resender;
    private final Map<Long, StockView> views = new ConcurrentHashMap<>();
    private final Map<Long, SaleRow> followed = new ConcurrentHashMap<>();
    private final Map<Long, Watch> watches = new HashMap<>();
    private volatile long backlog;

    public StockViews(Platform platform, Gates gates, GateKeeper keeper, Resender resender) {
        this.platform = platform;
        this.gates = gates;
        this.keeper = keeper;
        this.resender = resender;
    }

    public void start() {
        platform.every("stock-views", TICK, this::poll);
    }

    /** Takes a sale's latest row, and gives its view. */
    public StockView follow(SaleRow sale) {
        if (sale.phase() == Phase.DRAFT || sale.phase() == Phase.DELETED) {
            followed.remove(sale.id());
            views.remove(sale.id());
            return new StockView();
        }
        StockView view = views.computeIfAbsent(sale.id(), id -> new StockView());
        followed.put(sale.id(), sale);
        return view;
    }

    /** Reservations that MySQL does not have yet, over all gates and nodes. */
    public long backlog() {
        return backlog;
    }

    /** The sales whose gates should be loaded now. */
    List<SaleRow> current() {
        long nowMillis = platform.clock().millis();
        followed.values()
                .removeIf(sale -> sale.pastGate()
                        && !sale.rehearsal()
                        && nowMillis > sale.endsAt() + GateKeeper.LINGER.toMillis() - 60_000);
        return followed.values().stream()
                .filter(sale -> nowMillis > sale.startsAt() - GateKeeper.PRELOAD.toMillis())
                .toList();
    }

    private void poll() {
        Map<Boolean, List<SaleRow>> byUseOfGate = current().stream()
                .collect(Collectors.partitioningBy(sale -> sale.pipeline().usesGate()));
        List<Watch> due = due(requireNonNull(byUseOfGate.get(true)));
        Outage outage = null;
        for (int from = 0; from < due.size(); from += GATES_PER_CALL) {
            long sentNanos = System.nanoTime();
            var calls = gates.runForEach(
                    POLL,
                    due.subList(from, Math.min(due.size(), from + GATES_PER_CALL)),
                    watch -> watch.gateId,
                    StockViews::arguments);
            for (Gates.LaneCall<Watch> call : calls) {
                try {
                    List<Object> replies = Futures.await(call.reply());
                    for (int i = 0; i < replies.size(); i++) {
                        update(call.items().get(i), (List<?>) replies.get(i), sentNanos);
                    }
                } catch (Outage e) {
                    outage = e;
                }
            }
        }
        backlog = watches.values().stream().mapToLong(watch -> watch.backlog).sum();
        if (outage != null) {
            throw outage;
        }
        pollLedger(requireNonNull(byUseOfGate.get(false)));
    }

    private List<Watch> due(List<SaleRow> sales) {
        Map<Long, List<SaleRow>> byGate = sales.stream().collect(Collectors.groupingBy(SaleRow::gateId));
        watches.keySet().retainAll(byGate.keySet());
        long nowNanos = System.nanoTime();
        List<Watch> due = new ArrayList<>();
        byGate.forEach((gateId, itsSales) -> {
            Watch watch = watches.computeIfAbsent(gateId, Watch::new);
            watch.sales = itsSales;
            boolean soldOut = false;
            watch.inDemand = false;
            for (SaleRow sale : itsSales) {
                StockView view = viewOf(sale);
                watch.inDemand |= view.busy();
                soldOut |= view.remaining(1) == 0;
            }
            // Polling a thousand selling gates this often would cost more than it tells; a lease, though, must not run
            // out.
            boolean busy = watch.inDemand && (soldOut || byGate.size() <= GATES_PER_CALL);
            if (nowNanos - watch.polledNanos >= (busy ? BUSY_POLL_NANOS : IDLE_POLL_NANOS)) {
                watch.polledNanos = nowNanos;
                due.add(watch);
            }
        });
        return due;
    }

    private static List<String> arguments(Watch watch) {
        return List.of(
                Long.toString(watch.epoch),
                Integer.toString(watch.inDemand ? watch.winnersOffset : -1),
                watch.sales.stream().map(sale -> Long.toHexString(sale.id())).collect(Collectors.joining(" ")));
    }

    private void update(Watch watch, List<?> reply, long sentNanos) {
        if (reply.isEmpty()) {
            keeper.request(watch.gateId);
            return;
        }
        if (watch.epoch != (Long) reply.get(0)) {
            watch.epoch = (Long) reply.get(0);
            watch.winners = new long[0];
            watch.winnersOffset = 0;
        }
        resender.observe(watch.gateId, watch.epoch, (Long) reply.get(1));
        watch.backlog = (Long) reply.get(2);
        addWinners(watch, (String) reply.get(3));
        for (int i = 0; i < watch.sales.size(); i++) {
            long offer = (Long) reply.get(4 + i);
            if (offer == SOLD_OUT) {
                viewOf(watch.sales.get(i)).update(0, new StockView.Lease(sentNanos + LEASE_NANOS, watch.winners));
            } else {
                viewOf(watch.sales.get(i)).update(offer < 0 ? StockView.UNKNOWN : (int) offer, null);
            }
        }
    }

    private static void addWinners(Watch watch, String text) {
        String whole = text.substring(0, text.lastIndexOf(' ') + 1);
        if (!whole.isEmpty()) {
            watch.winnersOffset += whole.length();
            watch.winners = LongStream.concat(
                            Arrays.stream(watch.winners),
                            Arrays.stream(whole.split(" ")).mapToLong(hex -> Long.parseLong(hex, 16)))
                    .toArray();
            Arrays.sort(watch.winners);
        }
    }

    /** A rehearsal that caches its reads but has no gate. */
    private void pollLedger(List<SaleRow> sales) {
        for (SaleRow sale : sales) {
            if (sale.pipeline().cachesReads()) {
                long available = platform.database()
                        .call(sql -> sql.number("SELECT available FROM sales WHERE id = ?", sale.id()));
                viewOf(sale).update((int) available, null);
            }
        }
    }

    private StockView viewOf(SaleRow sale) {
        return requireNonNullElse(views.get(sale.id()), new StockView());
    }
}
