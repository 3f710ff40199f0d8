package io.seckill.server.stock;

import static java.util.Objects.requireNonNullElse;

import io.seckill.server.books.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.vertx.core.Future;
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
import org.jspecify.annotations.Nullable;

/**
 * Polls the gates for this node's {@link StockView}s: often while shoppers are buying, otherwise twice a second. It
 * also notices a gate that is missing, and where each outbox stands.
 */
public final class StockViews {
    static final Duration TICK = Duration.ofMillis(50);
    private static final long BUSY_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long IDLE_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LEASE_NANOS = TimeUnit.MILLISECONDS.toNanos(400);
    private static final int GATES_PER_CALL = 100;
    private static final long OUTAGE_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** A gate's outbox that is not empty. The sale is any one of the gate's. */
    public record Outbox(long gateId, long saleId, long epoch, long oldestEntry) {}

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
        long oldestEntry;

        Watch(long gateId) {
            this.gateId = gateId;
        }
    }

    private final Clock clock;
    private final Gates gates;
    private final BuildQueue builds;
    private final Map<Long, StockView> views = new ConcurrentHashMap<>();
    private final Map<Long, SaleRow> followed = new ConcurrentHashMap<>();
    private final Map<Long, Watch> watches = new HashMap<>();
    private @Nullable Long failingSinceNanos;
    private volatile long redisDownMillis;
    private volatile long backlog;
    private volatile List<Outbox> outboxes = List.of();

    StockViews(Clock clock, Gates gates, BuildQueue builds) {
        this.clock = clock;
        this.gates = gates;
        this.builds = builds;
    }

    /** Takes a sale's latest row, and gives its view. */
    public StockView follow(SaleRow sale) {
        if (sale.phase() == Phase.DRAFT || sale.phase() == Phase.DELETED) {
            forget(sale.id());
            return new StockView();
        }
        StockView view = views.computeIfAbsent(sale.id(), id -> new StockView());
        followed.put(sale.id(), sale);
        return view;
    }

    public void forget(long saleId) {
        followed.remove(saleId);
        views.remove(saleId);
    }

    public List<Outbox> outboxes() {
        return outboxes;
    }

    /** Reservations that MySQL does not have yet, over all gates and nodes. */
    public long backlog() {
        return backlog;
    }

    /** The last time at which this node's polls had been failing for some seconds; 0 if they never have. */
    public long redisDownMillis() {
        return redisDownMillis;
    }

    /** The sales whose gates should be loaded now. */
    public List<SaleRow> current() {
        long nowMillis = clock.millis();
        followed.values()
                .removeIf(sale -> sale.pastGate()
                        && !sale.policy().scripted()
                        && nowMillis > sale.endsAt() + GateKeeper.LINGER.toMillis() - 60_000);
        return followed.values().stream()
                .filter(sale -> nowMillis > sale.opensAt() - GateKeeper.PRELOAD.toMillis())
                .toList();
    }

    Future<?> poll() {
        Map<Long, List<Watch>> byLane = due(
                        current().stream().filter(sale -> sale.policy().gated()).toList())
                .stream()
                .collect(Collectors.groupingBy(watch -> gates.lane(watch.gateId)));
        return Future.join(byLane.values().stream().map(this::pollInTurn).toList())
                .andThen(_ -> {
                    backlog = watches.values().stream()
                            .mapToLong(watch -> watch.backlog)
                            .sum();
                    outboxes = watches.values().stream()
                            .filter(watch -> watch.oldestEntry != 0)
                            .map(watch -> new Outbox(
                                    watch.gateId, watch.sales.getFirst().id(), watch.epoch, watch.oldestEntry))
                            .toList();
                });
    }

    /** A few at a time, so that purchases get their turn between the calls. */
    private Future<?> pollInTurn(List<Watch> due) {
        long sentNanos = System.nanoTime();
        List<Watch> first = due.subList(0, Math.min(due.size(), GATES_PER_CALL));
        return gates.poll(first.stream().map(StockViews::known).toList())
                .andThen(reply -> noteOutage(reply.failed(), sentNanos))
                .compose(news -> {
                    for (int i = 0; i < first.size(); i++) {
                        Watch watch = first.get(i);
                        news.get(i)
                                .ifPresentOrElse(
                                        own -> update(watch, own, sentNanos), () -> builds.request(watch.gateId));
                    }
                    return first.size() == due.size()
                            ? Future.succeededFuture()
                            : pollInTurn(due.subList(first.size(), due.size())).mapEmpty();
                });
    }

    private void noteOutage(boolean failed, long sentNanos) {
        failingSinceNanos = failed ? requireNonNullElse(failingSinceNanos, sentNanos) : null;
        if (failingSinceNanos != null && System.nanoTime() - failingSinceNanos > OUTAGE_NANOS) {
            redisDownMillis = clock.millis();
        }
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

    private static Gates.Known known(Watch watch) {
        return new Gates.Known(watch.gateId, watch.epoch, watch.inDemand ? watch.winnersOffset : -1, watch.sales);
    }

    private void update(Watch watch, Gates.News news, long sentNanos) {
        if (watch.epoch != news.epoch()) {
            watch.epoch = news.epoch();
            watch.winners = new long[0];
            watch.winnersOffset = 0;
        }
        watch.oldestEntry = news.oldestEntry();
        watch.backlog = news.backlog();
        addWinners(watch, news.moreWinners());
        for (int i = 0; i < watch.sales.size(); i++) {
            int offer = news.offers()[i];
            if (offer == Gates.News.SOLD_OUT) {
                viewOf(watch.sales.get(i)).update(0, new StockView.Lease(sentNanos + LEASE_NANOS, watch.winners));
            } else {
                viewOf(watch.sales.get(i)).update(offer < 0 ? StockView.UNKNOWN : offer, null);
            }
        }
    }

    private static void addWinners(Watch watch, String text) {
        String whole = text.substring(0, text.lastIndexOf(' ') + 1);
        if (!whole.isEmpty()) {
            watch.winnersOffset += whole.length();
            watch.winners = LongStream.concat(Arrays.stream(watch.winners), Arrays.stream(GateCodec.winners(whole)))
                    .toArray();
            // Two sorted runs, which the sort only has to merge.
            Arrays.sort(watch.winners);
        }
    }

    /** For a sale that has no gate to poll. */
    public void show(SaleRow sale, int available) {
        viewOf(sale).update(available, null);
    }

    private StockView viewOf(SaleRow sale) {
        return requireNonNullElse(views.get(sale.id()), new StockView());
    }
}
