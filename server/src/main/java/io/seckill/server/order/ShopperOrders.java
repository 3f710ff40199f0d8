package io.seckill.server.order;

import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.PastOrder;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Outage;
import io.seckill.server.stock.Gates;
import io.seckill.server.stock.Marker;
import io.seckill.server.stock.StockVerticle;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what shoppers have ordered without buying anything. A crowd shares its lookups. */
public final class ShopperOrders {
    private static final int LOOKUPS_PER_QUERY = 500;
    private static final int MAX_LOOKUPS = 32_768;

    /** Serials grow within a gate, so they also order a campaign's sales. */
    private static final Comparator<PastOrder> LIVE_THEN_NEWEST = Comparator.comparing(PastOrder::live)
            .thenComparingLong(order -> order.id().serial());

    private record Lookup(List<Long> saleIds, long shopperId) {}

    private final Database database;
    private final StockVerticle stock;
    private final Batcher<Lookup, List<PastOrder>> lookups;

    ShopperOrders(Database database, StockVerticle stock, Desk desk) {
        this.database = database;
        this.stock = stock;
        lookups = desk.batcher(LOOKUPS_PER_QUERY, MAX_LOOKUPS, this::inLedger);
    }

    /** Whatever their status, but none that is still queued. */
    public Future<List<PastOrder>> stored(List<SaleRow> sales, long shopperId) {
        return lookups.ask(new Lookup(sales.stream().map(SaleRow::id).toList(), shopperId));
    }

    public Future<Boolean> hasLive(SaleRow sale, long shopperId) {
        return sale.sellsThroughGate()
                ? holding(sale, shopperId).map(holding -> holding.markers().containsKey(shopperId))
                : stored(List.of(sale), shopperId).map(orders -> orders.stream().anyMatch(PastOrder::live));
    }

    /** The newest live order in these sales of one gate, or else the newest of any kind. */
    Future<Optional<OrderId>> latest(List<SaleRow> sales, long shopperId) {
        // The gate first: an order that leaves it is in the ledger by then.
        return inGate(sales.stream().filter(SaleRow::sellsThroughGate).toList(), shopperId)
                .recover(failure -> liveInLedger(sales, shopperId, failure))
                .compose(live -> live.isPresent()
                        ? Future.succeededFuture(live)
                        : stored(sales, shopperId)
                                .map(orders ->
                                        orders.stream().max(LIVE_THEN_NEWEST).map(PastOrder::id)));
    }

    /** A turn must be found while Redis is down. Only the gate could say that there is no live order. */
    private Future<Optional<OrderId>> liveInLedger(List<SaleRow> sales, long shopperId, Throwable gateFailure) {
        return stored(sales, shopperId)
                .compose(orders -> orders.stream()
                        .filter(PastOrder::live)
                        .max(LIVE_THEN_NEWEST)
                        .map(order -> Future.succeededFuture(Optional.of(order.id())))
                        .orElseGet(() -> Future.failedFuture(gateFailure)));
    }

    /** One question settles it for most shoppers, however many sales there are. */
    private Future<Optional<OrderId>> inGate(List<SaleRow> sales, long shopperId) {
        if (sales.isEmpty()) {
            return Future.succeededFuture(Optional.empty());
        }
        return holding(sales.getFirst(), shopperId).compose(first -> {
            if (!first.markers().containsKey(shopperId) && !first.elsewhere().contains(shopperId)) {
                return Future.succeededFuture(Optional.empty());
            }
            List<Future<Gates.Holding>> each = Stream.concat(
                            Stream.of(Future.succeededFuture(first)),
                            sales.stream().skip(1).map(sale -> holding(sale, shopperId)))
                    .toList();
            return Future.all(each)
                    .map(_ -> each.stream()
                            .flatMap(holding ->
                                    Stream.ofNullable(holding.result().markers().get(shopperId)))
                            .map(Marker::id)
                            .max(Comparator.comparingLong(OrderId::serial)));
        });
    }

    private Future<Gates.Holding> holding(SaleRow sale, long shopperId) {
        return stock.holding(sale, shopperId).map(holding -> {
            if (!holding.usable()) {
                throw new Outage("The gate is being rebuilt");
            }
            return holding;
        });
    }

    private List<List<PastOrder>> inLedger(List<Lookup> batch) {
        Set<Long> shopperIds = batch.stream().map(Lookup::shopperId).collect(Collectors.toSet());
        Set<Long> saleIds =
                batch.stream().flatMap(lookup -> lookup.saleIds.stream()).collect(Collectors.toSet());
        Map<Long, List<PastOrder>> byShopper = database.call(sql -> PastOrder.of(sql, shopperIds, saleIds)).stream()
                .collect(Collectors.groupingBy(PastOrder::shopperId));
        return batch.stream()
                .map(lookup -> byShopper.getOrDefault(lookup.shopperId, List.of()).stream()
                        .filter(order -> lookup.saleIds.contains(order.id().saleId()))
                        .toList())
                .toList();
    }
}
