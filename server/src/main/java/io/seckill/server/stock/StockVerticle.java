package io.seckill.server.stock;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes attempts to the gates, and keeps this node's view of their stock. It owns the gates' connections to Redis. */
public final class StockVerticle extends VerticleBase {
    /** Reservations that a gate may have waiting for MySQL before it refuses more. */
    private static final int MAX_BACKLOG = 200_000;

    private static final int MAX_WAITING = 32_768;
    private static final Verdict UNUSABLE = new Verdict.Refused(ErrorCode.UNAVAILABLE);

    private record Lookup(SaleRow sale, long shopperId) {}

    private final Redis redis;
    private final Redis replicated;
    private final Gates gates;
    private final BuildQueue builds = new BuildQueue();
    private final StockViews views;
    private final Troubles troubles;
    private final int maxBacklog;
    private final Map<Long, Batcher<Attempt, Verdict>> lanes = new ConcurrentHashMap<>();
    private final Batcher<Lookup, AsyncResult<Gates.Holding>> lookups = batcher(this::lookUp);
    private volatile BiConsumer<SaleRow, String> entryHandler = (_, _) -> {};

    public StockVerticle(Settings settings, RedisServer server, Clock clock, Troubles troubles) {
        this.troubles = troubles;
        redis = new Redis(server);
        replicated = server.replicas() == 0 ? redis : new Redis(server);
        gates = new Gates(redis, replicated);
        views = new StockViews(clock, gates, builds);
        maxBacklog = settings.number("SECKILL_MAX_BACKLOG", MAX_BACKLOG, 1, 1_000_000);
    }

    @Override
    public Future<?> start() {
        new Job("stock-views", StockViews.TICK, views::poll).start(context, troubles);
        // A Cluster has a lane for each gate, and gates come and go.
        vertx.setPeriodic(Duration.ofMinutes(1).toMillis(), _ -> lanes.clear());
        return Future.all(Stream.of(redis, replicated)
                .distinct()
                .map(each -> each.open(vertx))
                .toList());
    }

    public Gates gates() {
        return gates;
    }

    public StockViews views() {
        return views;
    }

    BuildQueue builds() {
        return builds;
    }

    /** Is handed each new outbox entry, and must not block. */
    public void entryHandler(BiConsumer<SaleRow, String> handler) {
        entryHandler = handler;
    }

    /** All the attempts that arrive during one script call go together in the next. */
    public Future<Verdict> reserve(Attempt attempt) {
        return lanes.computeIfAbsent(gates.lane(attempt.sale().gateId()), _ -> batcher(this::decide))
                .ask(attempt);
    }

    /** With a script call of its own. */
    public Future<Verdict> reserveAlone(Attempt attempt) {
        return decide(List.of(attempt)).map(List::getFirst);
    }

    /** The attempt takes the place of the shopper's entry in a lobby, or that entry stands. */
    public Future<Verdict> exchange(OrderId old, Attempt attempt) {
        return Futures.onCaller(gates.exchange(old, attempt, maxBacklog).map(decision -> {
            followUp(attempt.sale(), decision);
            return decision.verdicts().getFirst();
        }));
    }

    /** What the gate knows of the shopper's live order. Lookups in one sale share a script call. */
    public Future<Gates.Holding> holding(SaleRow sale, long shopperId) {
        return lookups.ask(new Lookup(sale, shopperId))
                .compose(answer -> answer.succeeded()
                        ? Future.succeededFuture(answer.result())
                        : Future.failedFuture(answer.cause()));
    }

    private <Q, A> Batcher<Q, A> batcher(Function<List<Q>, Future<List<A>>> call) {
        return new Batcher<>(task -> context.runOnContext(_ -> task.run()), OrderId.MAX_ENTRY_SIZE, MAX_WAITING, call);
    }

    /** One gate's failure is no other's. */
    private Future<List<AsyncResult<Gates.Holding>>> lookUp(List<Lookup> batch) {
        Map<Long, Future<Gates.Holding>> bySale = new HashMap<>();
        batch.stream()
                .collect(Collectors.groupingBy(lookup -> lookup.sale.id()))
                .forEach((saleId, own) -> bySale.put(
                        saleId,
                        gates.holding(
                                own.getFirst().sale,
                                own.stream().map(Lookup::shopperId).toList())));
        return Future.join(List.copyOf(bySale.values()))
                .otherwiseEmpty()
                .map(_ -> batch.stream()
                        .<AsyncResult<Gates.Holding>>map(lookup -> requireNonNull(bySale.get(lookup.sale.id())))
                        .toList());
    }

    private Future<List<Verdict>> decide(List<Attempt> attempts) {
        Map<Long, List<Attempt>> bySale = new LinkedHashMap<>();
        attempts.forEach(attempt -> bySale.computeIfAbsent(attempt.sale().id(), _ -> new ArrayList<>())
                .add(attempt));
        List<List<Attempt>> groups = List.copyOf(bySale.values());
        return gates.reserve(groups, maxBacklog).map(decisions -> {
            Map<Long, Iterator<Verdict>> verdicts = new HashMap<>();
            for (int i = 0; i < groups.size(); i++) {
                SaleRow sale = groups.get(i).getFirst().sale();
                Gates.Decision decision = decisions.get(i);
                followUp(sale, decision);
                verdicts.put(sale.id(), decision.verdicts().iterator());
            }
            return attempts.stream()
                    .map(attempt ->
                            requireNonNull(verdicts.get(attempt.sale().id())).next())
                    .toList();
        });
    }

    private void followUp(SaleRow sale, Gates.Decision decision) {
        if (!decision.entry().isEmpty()) {
            entryHandler.accept(sale, decision.entry());
        } else if (decision.verdicts().getFirst().equals(UNUSABLE)) {
            builds.requestUrgently(sale.gateId());
        }
    }
}
