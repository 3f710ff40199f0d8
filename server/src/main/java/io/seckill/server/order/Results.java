package io.seckill.server.order;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.HeldEntry;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.stock.Gates;
import io.seckill.server.stock.Marker;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Finds where a shopper's order stands, and waits for one that is queued. Lookups share their queries. */
public final class Results {
    private static final int LOOKUPS_PER_QUERY = 500;
    private static final int MAX_LOOKUPS = 32_768;
    private static final int MAX_WAITERS = 50_000;
    private static final int MAX_WAIT_SECONDS = 30;

    /** How soon a waiter learns of an order that another node stored. This node's own wake it at once. */
    private static final Duration POLL = Duration.ofMillis(50);

    /** For so long, an entry that this node has neither stored nor seen stored is taken to be on its way. */
    private static final long EXPECTED_FOR_NANOS = 2 * POLL.toNanos();

    private sealed interface News {
        record Held(OrderRow order) implements News {}

        /** The ledger says how. */
        record Decided() implements News {}

        record TimeUp() implements News {}
    }

    private record Waiter(OrderId id, Promise<News> woken) {}

    private final Database database;
    private final StockVerticle stock;
    private final Batcher<OrderId, Standing> lookups;
    private final Job poll;
    private final AtomicLong stores = new AtomicLong();
    private final AtomicInteger waiterCount = new AtomicInteger();

    /** By outbox entry, whose orders are stored together: one lookup serves all who wait on it. */
    private final Map<OrderId, Set<Waiter>> waiters = new HashMap<>();

    private final Map<OrderId, Long> expectedSinceNanos = new ConcurrentHashMap<>();

    Results(Database database, StockVerticle stock, Desk desk) {
        this.database = database;
        this.stock = stock;
        lookups =
                desk.batcher(LOOKUPS_PER_QUERY, MAX_LOOKUPS, ids -> database.call(sql -> Standing.inLedger(sql, ids)));
        poll = desk.every("order-waiters", POLL, this::wakeDecided);
    }

    /** A route that answers with an order, and may wait for it. */
    public static Route route(String path, String summary) {
        return Route.get(path, summary)
                .access(Access.BUYER)
                .priority(Priority.ESSENTIAL)
                .limit(RateLimit.perShopper(20, 250))
                .query(
                        "wait",
                        int.class,
                        "Seconds to hold the answer while the order is queued; more than " + MAX_WAIT_SECONDS
                                + " counts as " + MAX_WAIT_SECONDS)
                .answers(200, Order.class)
                .refuses(ErrorCode.NOT_FOUND);
    }

    public static int waitSeconds(Call call) {
        return Math.min(MAX_WAIT_SECONDS, call.query("wait", 0, 0, Integer.MAX_VALUE));
    }

    /** A gate has just given this node the entry, so whoever asks about its orders now can wait without a look. */
    public void expect(OrderId entryStart) {
        expectedSinceNanos.put(entryStart, System.nanoTime());
    }

    /** This node has just stored them. Whoever waits on one of the {@code held} is answered without a query. */
    public void stored(List<Entry> entries, Map<OrderId, HeldEntry> held) {
        List<OrderId> starts = entries.stream().map(Entry::start).toList();
        // In this order, so that whoever parks meanwhile is either woken here or sees the count change.
        starts.forEach(expectedSinceNanos::remove);
        stores.incrementAndGet();
        starts.forEach(start -> wake(start, held.get(start)));
    }

    /** Never {@link Standing.Absent}: an order that is not this shopper's is a 404. Call it on an event loop. */
    public Future<Standing> await(SaleRow sale, OrderId id, long shopperId, int waitSeconds) {
        long storesBefore = stores.get();
        if (mayWait(waitSeconds) && expectedSinceNanos.containsKey(id.entryStart())) {
            return park(id, waitSeconds, storesBefore).compose(news -> after(news, sale, id, shopperId));
        }
        return find(sale, id, shopperId).compose(standing -> {
            if (!(standing instanceof Standing.Queued) || !mayWait(waitSeconds)) {
                return Future.succeededFuture(standing);
            }
            return park(id, waitSeconds, storesBefore)
                    .compose(news -> news instanceof News.TimeUp
                            ? Future.succeededFuture(standing)
                            : after(news, sale, id, shopperId));
        });
    }

    private Future<Standing> after(News news, SaleRow sale, OrderId id, long shopperId) {
        return news instanceof News.Held(OrderRow order) && order.shopperId() == shopperId
                ? Future.succeededFuture(new Standing.Stored(order, null))
                : find(sale, id, shopperId);
    }

    private boolean mayWait(int seconds) {
        return seconds > 0 && waiterCount.get() < MAX_WAITERS;
    }

    private Future<Standing> find(SaleRow sale, OrderId id, long shopperId) {
        return lookups.ask(id)
                .transform(first -> first.succeeded()
                                && !(first.result() instanceof Standing.Absent
                                        && sale.policy().gated())
                        ? Future.succeededFuture(first.result())
                        : stock.holding(sale, shopperId)
                                .compose(holding -> afterAskingGate(id, shopperId, holding, first.cause())))
                .map(standing -> {
                    if (standing instanceof Standing.Absent
                            || (standing instanceof Standing.Stored stored
                                    && stored.order().shopperId() != shopperId)) {
                        throw Refusal.notFound("order");
                    }
                    return standing;
                });
    }

    private Future<Standing> afterAskingGate(
            OrderId id, long shopperId, Gates.Holding holding, @Nullable Throwable ledgerFailure) {
        Marker marker = holding.markers().get(shopperId);
        if (marker != null && marker.id().equals(id) && mayBeUnstored(marker.status(), ledgerFailure == null)) {
            return Future.succeededFuture(
                    new Standing.Queued(marker.quantity(), marker.status(), marker.ownPriceMinor()));
        }
        if (ledgerFailure != null) {
            return Future.failedFuture(ledgerFailure);
        }
        // It may have been stored since the first look.
        return lookups.ask(id).map(standing -> {
            if (standing instanceof Standing.Absent && !holding.usable()) {
                throw new Outage("The gate is being rebuilt");
            }
            return standing;
        });
    }

    /** A marker goes on saying entered or waitlisted after the order is stored, so only MySQL can say that it is not. */
    private static boolean mayBeUnstored(OrderStatus status, boolean absentFromLedger) {
        return status == OrderStatus.QUEUED
                || (absentFromLedger && (status == OrderStatus.ENTERED || status == OrderStatus.WAITLISTED));
    }

    private Future<News> park(OrderId id, int seconds, long storesBefore) {
        Vertx vertx = requireNonNull(Vertx.currentContext()).owner();
        Waiter waiter = new Waiter(id, Promise.promise());
        Future<News> woken = Futures.onCaller(waiter.woken.future());
        synchronized (waiters) {
            waiters.computeIfAbsent(id.entryStart(), entry -> new HashSet<>()).add(waiter);
        }
        waiterCount.incrementAndGet();
        if (stores.get() != storesBefore) {
            poll.wake();
        }
        long timer = vertx.setTimer(seconds * 1000L, _ -> {
            synchronized (waiters) {
                waiters.computeIfPresent(
                        id.entryStart(), (entry, others) -> others.remove(waiter) && others.isEmpty() ? null : others);
            }
            waiter.woken.tryComplete(new News.TimeUp());
        });
        return woken.andThen(_ -> {
            vertx.cancelTimer(timer);
            waiterCount.decrementAndGet();
        });
    }

    private void wakeDecided() {
        long nowNanos = System.nanoTime();
        expectedSinceNanos.values().removeIf(since -> nowNanos - since > EXPECTED_FOR_NANOS);
        List<OrderId> samples;
        synchronized (waiters) {
            samples = waiters.values().stream()
                    .map(entry -> entry.iterator().next().id)
                    .toList();
        }
        for (int from = 0; from < samples.size(); from += LOOKUPS_PER_QUERY) {
            List<OrderId> some = samples.subList(from, Math.min(samples.size(), from + LOOKUPS_PER_QUERY));
            List<Standing> standings = database.call(sql -> Standing.inLedger(sql, some));
            for (int i = 0; i < some.size(); i++) {
                if (!(standings.get(i) instanceof Standing.Absent)) {
                    wake(some.get(i).entryStart(), null);
                }
            }
        }
    }

    private void wake(OrderId entry, @Nullable HeldEntry held) {
        Set<Waiter> woken;
        synchronized (waiters) {
            woken = requireNonNullElse(waiters.remove(entry), Set.of());
        }
        Map<OrderId, OrderRow> orders = held == null || woken.isEmpty() ? Map.of() : held.orders();
        for (Waiter waiter : woken) {
            OrderRow order = orders.get(waiter.id);
            waiter.woken.tryComplete(order == null ? new News.Decided() : new News.Held(order));
        }
    }
}
