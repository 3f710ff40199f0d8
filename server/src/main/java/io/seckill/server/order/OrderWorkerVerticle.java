package io.seckill.server.order;

import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Isolation;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Troubles;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.Settler;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.stock.StockViews;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries what the gates accept to the ledger: it relays entries to RabbitMQ and, on a node that works, receives and stores
 * them and runs the sweeps. Its connections to MySQL are its own, so that no report or export can starve a purchase.
 */
public final class OrderWorkerVerticle extends DeskVerticle {
    private static final int CONNECTIONS = 6;
    private static final int CLAIMS_PER_COMMIT = 500;
    private static final int MAX_CLAIMS = 32_768;

    private final Broker broker;
    private final StockVerticle stock;
    private final Revisions revisions;
    private final @Nullable Sweeps sweeps;
    private final Database database;
    private final Ledger ledger;
    private final Settler settler;
    private final Isolation isolation;
    private final Results results;
    private final ShopperOrders shopperOrders;
    private final Batcher<OrderId, Future<OrderRow>> claims;
    private final Relay relay;
    private final Relay singleRelay;
    private final List<Receiver> receivers = new CopyOnWriteArrayList<>();
    private volatile Consumer<List<Entry>> deliveryHandler;

    /** A node with no sweeps stores no orders either. */
    public OrderWorkerVerticle(
            MySql server,
            Broker broker,
            StockVerticle stock,
            GateKeeper keeper,
            Revisions revisions,
            @Nullable Sweeps sweeps,
            Troubles troubles) {
        super(new Desk(troubles));
        this.broker = broker;
        this.stock = stock;
        this.revisions = revisions;
        this.sweeps = sweeps;
        database = server.impatientDatabase(CONNECTIONS);
        ledger = keeper.ledger(database);
        settler = keeper.settler(database);
        deliveryHandler = settler::store;
        isolation = desk.isolation("Storing orders", 2);
        results = new Results(database, stock, desk);
        shopperOrders = new ShopperOrders(database, stock, desk);
        claims = desk.batcher(CLAIMS_PER_COMMIT, MAX_CLAIMS, new Claims(ledger)::claimAll);
        relay = new Relay(broker, Lane.BATCHED, desk, troubles);
        singleRelay = new Relay(broker, Lane.SINGLE, desk, troubles);
    }

    @Override
    public Future<?> start() {
        if (sweeps != null) {
            for (Lane lane : Lane.values()) {
                receivers.add(new Receiver(broker, lane, desk, isolation, entries -> deliveryHandler.accept(entries)));
            }
            sweeps.start(desk, database, ledger, stock.views());
        }
        Resender resender =
                new Resender(stock, relay, revisions::ledgerReachable, sweeps == null ? null : this::storeDirectly);
        desk.every("outbox-resender", Duration.ofMillis(200), resender::round);
        // A node sells without its broker.
        return relay.connectNow().otherwiseEmpty();
    }

    /** Never blocks. An entry that finds no room, or no broker, is still in its outbox. */
    public void relay(Lane lane, String entry) {
        (lane == Lane.SINGLE ? singleRelay : relay).offer(entry);
    }

    /** Is handed all the entries that have arrived. They are acknowledged when it returns. */
    public void deliveryHandler(Consumer<List<Entry>> handler) {
        deliveryHandler = handler;
    }

    public Settler settler() {
        return settler;
    }

    public Results results() {
        return results;
    }

    public ShopperOrders shopperOrders() {
        return shopperOrders;
    }

    /** Gives the stored order as it is afterwards. */
    Future<OrderRow> claim(OrderId id) {
        return claims.ask(id).compose(claimed -> claimed);
    }

    public boolean brokerOpen() {
        return relay.open();
    }

    /** Whether orders arrive from the broker and are stored; null on a node that stores none. */
    public @Nullable Boolean receiving() {
        return sweeps == null
                ? null
                : !receivers.isEmpty() && receivers.getFirst().healthy();
    }

    private void storeDirectly(StockViews.Outbox outbox) {
        isolation.each(
                List.of(outbox.saleId()),
                _ -> settler.drain(outbox.gateId(), entries -> results.stored(entries, Map.of())));
    }
}
