package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.OutsideValue;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.SaleState;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.platform.SqlFault;
import io.vertx.core.json.JsonObject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawTest {
    private final TestNode node = TestNode.shared();

    private JsonObject terms(int stock) {
        return node.terms(stock).put("allocation", "draw").put("maxQuantity", 2);
    }

    private Map<String, Api> enter(TestSale sale, int shoppers) {
        Map<String, Api> entered = new LinkedHashMap<>();
        for (int i = 0; i < shoppers; i++) {
            Api shopper = node.shopper();
            Purchase entry = sale.buy(shopper, 1 + i % 2).expect(202).as(Purchase.class);
            assertThat(entry.status()).isEqualTo(OrderStatus.ENTERED);
            entered.put(entry.orderId(), shopper);
        }
        return entered;
    }

    private Draw published(TestSale sale) {
        return node.anonymous()
                .get("/api/sales/" + sale.id() + "/draw")
                .expect(200)
                .as(Draw.class);
    }

    private DrawCheck.Report check(TestSale sale) throws Exception {
        return new DrawCheck().check(node.url().resolve("/api/sales/" + sale.id()));
    }

    @Test
    void winnersAreHeldAndTheRestWaitInRankOrder() throws Exception {
        TestSale sale = node.sale(terms(7));
        Map<String, Api> entered = enter(sale, 30);
        String seedHash = sale.read().seedHash();
        assertThat(sale.read().paymentWindowSeconds()).isEqualTo(86_400);
        assertThat(published(sale).seed()).isNull();
        node.anonymous().get("/api/sales/" + sale.id() + "/draw/entries").expect(ErrorCode.WRONG_STATE);
        entered.forEach(
                (orderId, shopper) -> assertThat(sale.buy(shopper).expect(200).as(Purchase.class))
                        .isEqualTo(new Purchase(orderId, OrderStatus.ENTERED)));

        node.admin().post(sale.adminPath("/end")).expect(200);
        Eventually.holds(() -> assertThat(sale.read().state()).isEqualTo(SaleState.ENDED));

        List<Order> byRank = entered.entrySet().stream()
                .map(entry -> sale.result(entry.getValue(), entry.getKey()))
                .sorted(Comparator.comparing(Order::rank))
                .toList();
        List<Order> waiting = byRank.stream()
                .filter(order -> order.status() == OrderStatus.WAITLISTED)
                .toList();
        assertThat(byRank)
                .extracting(Order::rank)
                .isEqualTo(IntStream.rangeClosed(1, 30).boxed().toList());
        assertThat(byRank.subList(0, 3)).extracting(Order::status).containsOnly(OrderStatus.HELD);
        assertThat(waiting)
                .extracting(Order::position)
                .isEqualTo(IntStream.rangeClosed(1, waiting.size()).boxed().toList());
        assertThat(sale.settledBooks()).extracting(Audit::held, Audit::returned).containsExactly(7, 0);
        assertThat(sale.buy(entered.get(byRank.get(0).orderId())).expect(200).text("status"))
                .isEqualTo("held");
        sale.buy(node.shopper()).expect(ErrorCode.ENDED);

        Order quitter = byRank.get(0);
        entered.get(quitter.orderId())
                .post(sale.orderPath(quitter.orderId()) + "/cancel")
                .expect(200);
        Order heir = waiting.stream()
                .filter(order -> order.quantity() <= quitter.quantity())
                .findFirst()
                .orElseThrow();
        assertThat(sale.result(entered.get(heir.orderId()), heir.orderId()).status())
                .isEqualTo(OrderStatus.HELD);

        DrawCheck.Report report = check(sale);
        assertThat(report.faults()).isEmpty();
        assertThat(report.draw().seedHash()).isEqualTo(seedHash);
        assertThat(report.winners()).isEqualTo(30 - waiting.size());
    }

    @Test
    void aDrawWaitsForItsOutsideValueWhichIsGivenOnce() throws Exception {
        TestSale sale = node.sale(terms(2).put("outsideSource", "Saturday's lottery numbers"));
        List<Map.Entry<String, Api>> entered = List.copyOf(enter(sale, 6).entrySet());
        entered.get(0)
                .getValue()
                .post(sale.orderPath(entered.get(0).getKey()) + "/cancel")
                .expect(200);
        node.admin()
                .post(sale.adminPath("/draw"), new OutsideValue("too early"))
                .expect(ErrorCode.WRONG_STATE);

        node.admin().post(sale.adminPath("/end")).expect(200);
        Draw sealed = Eventually.get(() -> published(sale), draw -> draw.listHash() != null);

        assertThat(sealed).extracting(Draw::entries, Draw::drawn).containsExactly(5, false);
        assertThat(sale.read().state()).isEqualTo(SaleState.DRAWING);
        entered.get(1)
                .getValue()
                .post(sale.orderPath(entered.get(1).getKey()) + "/cancel")
                .expect(ErrorCode.WRONG_STATE);
        node.admin()
                .post(sale.adminPath("/draw"), new OutsideValue("4 8 15 16"))
                .expect(200);
        node.admin().post(sale.adminPath("/draw"), new OutsideValue("another")).expect(ErrorCode.WRONG_STATE);
        Eventually.get(() -> published(sale), Draw::drawn);
        assertThat(check(sale).faults()).isEmpty();
    }

    @Test
    void anEntryForMoreThanTheWholeStockIsRefused() {
        TestSale sale = node.sale(terms(1));
        Api shopper = node.shopper();

        sale.buy(shopper, 2).expect(ErrorCode.NOT_ENOUGH_STOCK);
        shopper.post(sale.buyPath(shopper) + "?quantity=2&waitlist=true").expect(ErrorCode.NOT_ENOUGH_STOCK);
        sale.buy(shopper, 1).expect(202);
    }

    @Test
    void bannedAndErasedEntrantsArePassedOverAndTheDrawStillVerifies() throws Exception {
        TestSale sale = node.sale(terms(2).put("outsideSource", "A die"));
        List<Api> barred = Stream.generate(node::shopper).limit(20).toList();
        barred.forEach(shopper -> sale.buy(shopper).expect(202));
        Map<String, Api> honest = enter(sale, 1);
        node.admin().post(sale.adminPath("/end")).expect(200);
        Eventually.get(() -> published(sale), draw -> draw.listHash() != null);
        for (int i = 0; i < barred.size(); i++) {
            String id = Ids.SHOPPER.format(barred.get(i).shopperId());
            if (i % 2 == 0) {
                node.admin()
                        .post("/api/admin/bans", JsonObject.of("target", id))
                        .expect(201);
            } else {
                node.admin().post("/api/admin/shoppers/" + id + "/erase", "{}").expect(204);
            }
        }

        node.admin().post(sale.adminPath("/draw"), new OutsideValue("4")).expect(200);
        Eventually.get(() -> published(sale), Draw::drawn);

        honest.forEach((orderId, shopper) ->
                assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD));
        assertThat(sale.settledBooks())
                .extracting(Audit::held, Audit::available)
                .containsExactly(1, 1);
        assertThat(check(sale).faults()).isEmpty();
    }

    @Test
    void theCheckCatchesASwappedSeedARiggedRankAndADroppedEntry() throws Exception {
        TestSale sale = node.sale(terms(2));
        enter(sale, 8);
        node.admin().post(sale.adminPath("/end")).expect(200);
        Draw draw = Eventually.get(() -> published(sale), Draw::drawn);
        List<DrawEntry> entries = node.anonymous()
                .get("/api/sales/" + sale.id() + "/draw/entries")
                .page(DrawEntry.class)
                .items();

        Draw swapped = new Draw(
                draw.saleId(),
                draw.seedHash(),
                "0".repeat(64),
                draw.listHash(),
                draw.entries(),
                draw.units(),
                null,
                null,
                true);
        assertThat(DrawCheck.compare(swapped, entries).faults())
                .contains("The seed is not the one whose hash was published");
        assertThat(DrawCheck.compare(draw, entries.subList(1, 8)).faults())
                .contains("The entries are not the list whose hash was published");
        node.database().update("UPDATE orders SET place = 9 - place WHERE sale_id = ?", sale.number());
        assertThat(check(sale).faults()).hasSize(8);
    }

    @Test
    void aDrawThatStopsHalfwayResumesToTheSameResult() throws Exception {
        try (TestNode own = TestNode.start(Map.of("SECKILL_ROLE", "api"))) {
            TestSale sale = own.sale(own.terms(500).put("allocation", "draw"));
            own.database()
                    .write(sql -> sql.insertAll(
                            "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at)",
                            LongStream.rangeClosed(1, 21_000)
                                    // Serials so far apart, and so close, that a double would confuse them.
                                    .mapToObj(n -> new Object[] {
                                        sale.number(),
                                        ((n / 1000) << 58) + n,
                                        n,
                                        1 + n % 2,
                                        OrderStatus.ENTERED,
                                        true,
                                        1
                                    })
                                    .toList(),
                            ""));
            own.admin().post(sale.adminPath("/end")).expect(200);
            own.database().update("ALTER TABLE waitlist_packs ADD CONSTRAINT crash CHECK (last_place <= 20000)");
            Draws draws = new Draws(own.database(), own.parts().ledger());

            assertThatThrownBy(() -> draws.due(0).forEach(draws::draw)).isInstanceOf(SqlFault.class);
            assertThat(own.database().ids("SELECT MAX(last_place) FROM waitlist_packs"))
                    .containsExactly(20_000L);
            own.database().update("ALTER TABLE waitlist_packs DROP CONSTRAINT crash");
            own.database().update("ALTER TABLE orders ADD CONSTRAINT crash CHECK (place < 21000)");

            assertThatThrownBy(() -> draws.due(0).forEach(draws::draw)).isInstanceOf(SqlFault.class);
            assertThat(own.database().ids("SELECT COUNT(*) FROM orders WHERE status = 'entered'"))
                    .allMatch(unranked -> unranked > 0 && unranked < 10_500);
            assertThat(draws.published(sale.number()).drawn()).isFalse();
            own.database().update("ALTER TABLE orders DROP CONSTRAINT crash");
            draws.due(0).forEach(draws::draw);

            assertThat(new DrawCheck()
                            .check(own.url().resolve("/api/sales/" + sale.id()))
                            .faults())
                    .isEmpty();
            assertThat(sale.settledBooks().held()).isEqualTo(500);
            aPackedListActsAsRows(own, sale);
        }
    }

    /** The orders themselves say what the list must be. */
    private static void aPackedListActsAsRows(TestNode own, TestSale sale) {
        assertThat(own.admin()
                        .get("/api/admin/orders?limit=1&status=waitlisted&saleId=" + sale.id())
                        .expect(200)
                        .text())
                .contains("waitlisted");
        String waiting = " FROM orders WHERE status = 'waitlisted'";
        long serial = own.database()
                .ids("SELECT serial" + waiting + " AND place = 2500")
                .getFirst();
        own.admin()
                .post("/api/admin/orders/" + new OrderId(sale.number(), serial) + "/cancel")
                .expect(200);

        for (int place : List.of(1023, 1024, 2499, 2501, 20_000, 20_001, 21_000)) {
            assertThat(own.database().ids("SELECT COUNT(*)" + waiting + " AND place <= ?", place))
                    .containsExactly(
                            own.database().<Long>call(sql -> (long) Waitlist.position(sql, sale.number(), place)));
        }
        List<Long> next = own
                .parts()
                .ledger()
                .onSale(sale.number(), (books, row) -> books.of(row).line().fitting(0, 1, 2000))
                .stream()
                .map(BookedOrder::serial)
                .toList();
        assertThat(next)
                .isEqualTo(
                        own.database().ids("SELECT serial" + waiting + " AND quantity = 1 ORDER BY place LIMIT 2000"));
    }
}
