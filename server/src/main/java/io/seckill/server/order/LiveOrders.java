package io.seckill.server.order;

import static java.util.Objects.requireNonNull;

import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.Gates;
import io.seckill.server.stock.Marker;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds shoppers' live orders in a sale that sells no more, so that no winner is turned away. A crowd shares its lookups. */
public final class LiveOrders {
    private static final int LOOKUPS_PER_CALL = 500;
    private static final int MAX_LOOKUPS = 32_768;

    private record Lookup(SaleRow sale, long shopperId) {}

    private final Database database;
    private final Gates gates;
    private final Batcher<Lookup, Optional<Marker>> lookups;

    LiveOrders(Database database, Gates gates, Desk desk) {
        this.database = database;
        this.gates = gates;
        lookups = desk.batcher(LOOKUPS_PER_CALL, MAX_LOOKUPS, this::findAll);
    }

    public Future<Optional<Marker>> find(SaleRow sale, long shopperId) {
        return lookups.ask(new Lookup(sale, shopperId));
    }

    private List<Optional<Marker>> findAll(List<Lookup> batch) {
        Map<SaleRow, Map<Long, Marker>> found = new HashMap<>();
        batch.stream()
                .collect(
                        Collectors.groupingBy(Lookup::sale, Collectors.mapping(Lookup::shopperId, Collectors.toList())))
                .forEach((sale, shoppers) ->
                        found.put(sale, sale.sellsThroughGate() ? inGate(sale, shoppers) : inLedger(sale, shoppers)));
        return batch.stream()
                .map(lookup -> Optional.ofNullable(
                        requireNonNull(found.get(lookup.sale)).get(lookup.shopperId)))
                .toList();
    }

    /** A gate that is being rebuilt may have orders that the ledger lacks. */
    private Map<Long, Marker> inGate(SaleRow sale, List<Long> shoppers) {
        Gates.Holding holding = gates.holding(sale, shoppers).await();
        if (!holding.usable()) {
            throw new Outage("The gate is being rebuilt");
        }
        return holding.markers();
    }

    private Map<Long, Marker> inLedger(SaleRow sale, List<Long> shoppers) {
        return database
                .list(
                        "SELECT * FROM orders FORCE INDEX (orders_one_live) WHERE shopper_id IN " + Sql.in(shoppers)
                                + " AND sale_id = ? AND live = TRUE",
                        OrderRow::read,
                        sale.id())
                .stream()
                .collect(Collectors.toMap(
                        OrderRow::shopperId, order -> new Marker(order.id(), order.quantity(), order.status())));
    }
}
