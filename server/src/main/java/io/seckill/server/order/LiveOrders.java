package io.seckill.server.order;

import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.Marker;
import io.seckill.server.stock.StockVerticle;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds shoppers' live orders in a sale that sells no more, so that no winner is turned away. A crowd shares its lookups. */
public final class LiveOrders {
    private static final int LOOKUPS_PER_QUERY = 500;
    private static final int MAX_LOOKUPS = 32_768;

    private record Lookup(long saleId, long shopperId) {}

    private final Database database;
    private final StockVerticle stock;
    private final Batcher<Lookup, Optional<Marker>> lookups;

    LiveOrders(Database database, StockVerticle stock, Desk desk) {
        this.database = database;
        this.stock = stock;
        lookups = desk.batcher(LOOKUPS_PER_QUERY, MAX_LOOKUPS, this::inLedger);
    }

    public Future<Optional<Marker>> find(SaleRow sale, long shopperId) {
        if (!sale.sellsThroughGate()) {
            return lookups.ask(new Lookup(sale.id(), shopperId));
        }
        return stock.holding(sale, shopperId).map(holding -> {
            if (!holding.usable()) {
                throw new Outage("The gate is being rebuilt");
            }
            return Optional.ofNullable(holding.markers().get(shopperId));
        });
    }

    private List<Optional<Marker>> inLedger(List<Lookup> batch) {
        Map<Lookup, Marker> found = database
                .list(
                        "SELECT * FROM orders FORCE INDEX (orders_one_live) WHERE live = TRUE AND shopper_id IN "
                                + Sql.in(batch.stream().map(Lookup::shopperId).toList()) + " AND sale_id IN "
                                + Sql.in(batch.stream().map(Lookup::saleId).collect(Collectors.toSet())),
                        OrderRow::read)
                .stream()
                .collect(Collectors.toMap(
                        order -> new Lookup(order.id().saleId(), order.shopperId()),
                        order -> new Marker(order.id(), order.quantity(), order.status())));
        return batch.stream()
                .map(lookup -> Optional.ofNullable(found.get(lookup)))
                .toList();
    }
}
