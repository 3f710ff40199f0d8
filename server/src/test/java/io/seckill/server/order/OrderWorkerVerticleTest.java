package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.draw.Draws;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Standby;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.sale.Controls;
import io.seckill.server.sale.Endings;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.Reconciler;
import io.seckill.server.stock.StockVerticle;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The node only sells, so whatever is stored was stored by the test's worker. */
@ExtendWith(VertxExtension.class)
class OrderWorkerVerticleTest {
    private static TestNode node;

    private final List<Entry> delivered = new CopyOnWriteArrayList<>();
    private final AtomicInteger failuresLeft = new AtomicInteger();

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_ROLE", "api"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    /** Its stock verticle follows no sale, so it looks into no outbox: all that it stores has come through RabbitMQ. */
    private void deploy(Vertx vertx) {
        Rig rig = new Rig(vertx, node);
        Revisions revisions = rig.deployRevisions();
        StockVerticle stock = rig.deploy(new StockVerticle(rig.settings, rig.redis, rig.clock, rig.troubles));
        GateKeeper keeper = rig.deploy(new GateKeeper(rig.mysql, rig.clock, revisions, stock, rig.troubles));
        Database database = rig.mysql.database(2);
        Ledger ledger = keeper.ledger(database);
        Sweeps sweeps = new Sweeps(
                rig.clock,
                new Endings(ledger, keeper),
                keeper,
                new Draws(database, ledger),
                new Reconciler(database, stock.gates(), keeper, stock.views()),
                new Rehearsals(database, rig.clock, ledger, new Controls(rig.clock, ledger, keeper), keeper),
                new Standby(revisions, new Desk(rig.troubles)));
        OrderWorkerVerticle worker = new OrderWorkerVerticle(
                rig.mysql, new Broker(vertx, rig.settings), stock, keeper, revisions, sweeps, rig.troubles);
        worker.deliveryHandler(entries -> {
            if (failuresLeft.getAndDecrement() > 0) {
                throw new Outage("MySQL has gone");
            }
            delivered.addAll(entries);
            worker.settler().store(entries);
        });
        rig.deploy(worker);
    }

    @Test
    void whatWasQueuedBeforeItStartedIsStoredAndLeavesTheOutbox(Vertx vertx) {
        TestSale sale = node.sale(5);
        Api shopper = node.shopper();
        String orderId = sale.buy(shopper).expect(202).text("orderId");
        assertThat(shopper.get(sale.orderPath(orderId)).expect(200).text("status"))
                .isEqualTo("queued");

        deploy(vertx);

        assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
        assertThat(delivered)
                .flatMap(Entry::reservations)
                .map(reservation -> reservation.id().toString())
                .contains(orderId);
        Eventually.get(() -> node.parts().gates().outboxLength(sale.number()).await(), length -> length == 0);
    }

    @Test
    void aDeliveryThatFailsComesAgain(Vertx vertx) {
        failuresLeft.set(2);
        deploy(vertx);
        TestSale sale = node.sale(5);

        sale.hold(node.shopper(), 1);

        assertThat(failuresLeft).hasNegativeValue();
        assertThat(sale.settledBooks().held()).isOne();
    }

    @Test
    void itsSweepGivesALapsedHoldsUnitBack(Vertx vertx) {
        deploy(vertx);
        TestSale sale = node.sale(1);

        new Till(node).lapse(sale.hold(node.shopper(), 1));

        sale.hold(node.shopper(), 1);
        assertThat(sale.settledBooks().held()).isOne();
    }
}
