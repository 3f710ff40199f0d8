package io.seckill.server.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.Ids;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.HeldEntry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a waiting shopper is told without a query. The entries are made here, so the node has no worker to miss them in the gate. */
class HeldEntryTest {
    private static TestNode node;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_ROLE", "api"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    /** Every second order has a key and a price of its own. */
    private static Entry entry(TestSale sale, int number, int... quantities) {
        return new Entry(
                sale.number(),
                sale.number(),
                1,
                number,
                System.currentTimeMillis(),
                IntStream.range(0, quantities.length)
                        .mapToObj(place -> new Entry.Reservation(
                                OrderId.of(sale.number(), 1, number, OrderId.tail(place)),
                                Ids.next(),
                                quantities[place],
                                false,
                                place % 2 == 0 ? null : 7L,
                                place % 2 == 0 ? null : 900L))
                        .toList(),
                null);
    }

    private static Map<OrderId, HeldEntry> store(Entry... entries) {
        return Intake.store(node.parts().ledger(), List.of(entries)).held();
    }

    @ParameterizedTest
    @ValueSource(ints = 600)
    @NullSource
    void itsOrdersAreAsTheLedgerHasThem(Integer windowSeconds) {
        TestSale sale = node.sale(node.terms(5).put("maxQuantity", 2).put("paymentWindowSeconds", windowSeconds));
        Entry entry = entry(sale, 1, 1, 2);

        Map<OrderId, OrderRow> told = store(entry).get(entry.start()).orders();

        assertThat(told).hasSize(2).isEqualTo(node.database().call(sql -> OrderRow.findAll(sql, told.keySet())));
    }

    @Test
    void anEntryWithARejectedOrderOrThatWasStoredBeforeIsNone() {
        TestSale sale = node.sale(2);
        Entry whole = entry(sale, 1, 1);

        assertThat(store(whole, entry(sale, 2, 1, 1))).containsOnlyKeys(whole.start());
        assertThat(store(whole)).isEmpty();
    }

    @Test
    void onlyItsOwnShopperIsToldOfAnOrder() {
        TestSale sale = node.sale(1);
        Entry entry = entry(sale, 1, 1);
        Entry.Reservation won = entry.reservations().getFirst();
        OrderId guessed = new OrderId(sale.number(), won.id().serial() ^ 1);
        Results results =
                new Results(node.database(), node.parts().stock(), node.parts().desk());
        SaleRow row = sale.listing().row();
        // The ledger never gets it, so only the hand-over can answer.
        HeldEntry held = new HeldEntry(entry, null);

        List<Future<Standing>> answers = Future.<List<Future<Standing>>>future(parked -> node.parts()
                        .vertx()
                        .runOnContext(_ -> {
                            results.expect(entry.start());
                            parked.complete(List.of(
                                    results.await(row, won.id(), won.shopperId(), 10),
                                    results.await(row, won.id(), Ids.next(), 10),
                                    results.await(row, guessed, won.shopperId(), 10)));
                        }))
                .await();
        results.stored(List.of(entry), Map.of(entry.start(), held));

        assertThat(answers.getFirst().await())
                .isEqualTo(new Standing.Stored(held.orders().get(won.id()), null));
        assertThat(answers.subList(1, 3))
                .allSatisfy(answer -> assertThatThrownBy(answer::await)
                        .isInstanceOf(Refusal.class)
                        .hasMessageContaining("order"));
    }
}
