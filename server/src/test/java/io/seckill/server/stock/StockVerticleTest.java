package io.seckill.server.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class StockVerticleTest {
    private final TestNode node = TestNode.shared();
    private final List<Entry> entries = new CopyOnWriteArrayList<>();
    private StockVerticle stock;

    @BeforeEach
    void deploy(Vertx vertx) {
        Rig rig = new Rig(vertx, node);
        stock = rig.deploy(new StockVerticle(rig.settings, rig.redis, rig.clock, rig.troubles));
        stock.entryHandler((_, entry) -> entries.add(GateCodec.entry(entry)));
    }

    @Test
    void aCrowdOnTwoSalesWinsExactlyTheirUnitsAndEveryWinnerIsHandedOn() {
        List<TestSale> sales = List.of(node.sale(3), node.sale(5));
        List<SaleRow> rows = sales.stream().map(sale -> sale.listing().row()).toList();

        List<Verdict> verdicts = Future.all(IntStream.range(0, 400)
                        .mapToObj(i -> stock.reserve(new Attempt(rows.get(i % 2), i + 1, 1, false)))
                        .toList())
                .await()
                .list();

        List<OrderId> won = verdicts.stream()
                .flatMap(verdict -> verdict instanceof Verdict.Won winner ? Stream.of(winner.id()) : Stream.empty())
                .toList();
        assertThat(won).hasSize(8);
        assertThat(verdicts)
                .filteredOn(new Verdict.Refused(ErrorCode.SOLD_OUT)::equals)
                .hasSize(392);
        assertThat(entries)
                .flatMap(Entry::reservations)
                .map(Entry.Reservation::id)
                .containsExactlyInAnyOrderElementsOf(won);
        // Nothing was relayed, so the node has them from the outboxes alone.
        assertThat(sales).map(sale -> sale.settledBooks().held()).containsExactly(3, 5);
    }

    @Test
    void aSecondAttemptGetsTheFirstOnesOrder() {
        Attempt attempt = new Attempt(node.sale(3).listing().row(), 7, 1, false);

        Verdict.Won first = (Verdict.Won) stock.reserve(attempt).await();

        assertThat(stock.reserveAlone(attempt).await())
                .isInstanceOfSatisfying(
                        Verdict.Repeat.class, repeat -> assertThat(repeat.id()).isEqualTo(first.id()));
        assertThat(entries).hasSize(1);
    }

    @Test
    void itsViewFollowsWhatOtherNodesSell() {
        TestSale sale = node.sale(1);
        StockView view = stock.views().follow(sale.listing().row());
        assertThat(view.soldOutFor(7, System.nanoTime())).isFalse();

        sale.hold(node.shopper(), 1);

        Eventually.get(() -> view.soldOutFor(7, System.nanoTime()), soldOut -> soldOut);
    }
}
