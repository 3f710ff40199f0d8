package io.seckill.server.sale;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.SaleRow;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SaleLifeTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();

    private long unfrozen(JsonObject terms) {
        return node.database()
                .call(sql -> sql.number(
                        "SELECT available FROM products WHERE id = ?",
                        Ids.PRODUCT.parse(terms.getString("productId"))));
    }

    private JsonObject tomorrow(int stock) {
        return node.terms(stock)
                .put("startsAt", Instant.now().plusSeconds(86_400).toString())
                .put("endsAt", Instant.now().plusSeconds(90_000).toString());
    }

    @Test
    void aDraftFreezesNothingAndIsHiddenUntilScheduled() {
        JsonObject terms = node.terms(10).put("draft", true);
        TestSale sale = node.sale(terms);
        node.anonymous().get("/api/sales/" + sale.id()).expect(ErrorCode.NOT_FOUND);
        admin.post(sale.adminPath("/pause")).expect(ErrorCode.WRONG_STATE);
        assertThat(unfrozen(terms)).isEqualTo(1010);

        assertThat(admin.post(sale.adminPath("/schedule")).expect(200).text("state"))
                .isEqualTo("open");
        admin.post(sale.adminPath("/schedule")).expect(200);

        assertThat(unfrozen(terms)).isEqualTo(1000);
        sale.hold(node.shopper(), 1);
        admin.send("DELETE", sale.adminPath(""), null).expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void aSaleCanBeEditedUntilItStarts() {
        JsonObject terms = tomorrow(10);
        TestSale sale = node.sale(terms);
        admin.post(sale.adminPath("/preload")).expect(200);

        admin.send("PATCH", sale.adminPath(""), JsonObject.of("stock", 20)).expect(200);
        admin.send("PATCH", sale.adminPath(""), JsonObject.of("stock", 5000)).expect(ErrorCode.NOT_ENOUGH_STOCK);
        admin.send("PATCH", sale.adminPath(""), JsonObject.of("stock", 1, "zone", "Mars/Olympus"))
                .expectBadField("zone");
        assertThat(unfrozen(terms)).isEqualTo(990);
        admin.send(
                        "PATCH",
                        sale.adminPath(""),
                        JsonObject.of(
                                "stock",
                                1,
                                "priceMinor",
                                700,
                                "startsAt",
                                Instant.now().toString()))
                .expect(200);

        assertThat(sale.hold(node.shopper(), 1).amountMinor()).isEqualTo(700);
        sale.buy(node.shopper()).expect(ErrorCode.SOLD_OUT);
        assertThat(unfrozen(terms)).isEqualTo(1009);
        admin.send("PATCH", sale.adminPath(""), JsonObject.of("stock", 2)).expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void badTermsAreRefusedByNameAndFreezeNothing() {
        JsonObject terms = node.terms(10);
        Map<String, Object> faults = Map.of(
                "endsAt",
                Instant.now().minusSeconds(60).toString(),
                "startsAt",
                Instant.now().minusSeconds(400).toString(),
                "stock",
                0,
                "priceMinor",
                "12",
                "productId",
                "p_1",
                "paymentWindowSeconds",
                4,
                "captcha",
                "riddle",
                "option",
                "XL",
                "stok",
                3);

        faults.forEach((field, value) ->
                admin.post("/api/admin/sales", terms.copy().put(field, value)).expectBadField(field));
        admin.post("/api/admin/sales", terms.copy().put("startsAt", "2030-01-01T20:00:00"))
                .expectBadField("startsAt");
        admin.post("/api/admin/sales", terms.copy().put("stock", 1011)).expect(ErrorCode.NOT_ENOUGH_STOCK);

        assertThat(unfrozen(terms)).isEqualTo(1010);
    }

    @Test
    void pausingStopsPurchasesAndEndingReturnsWhatIsUnsold() {
        JsonObject terms = node.terms(10);
        TestSale sale = node.sale(terms);
        sale.hold(node.shopper(), 1);

        assertThat(admin.post(sale.adminPath("/pause")).text("state")).isEqualTo("paused");
        sale.buy(node.shopper()).expect(ErrorCode.PAUSED);
        admin.post(sale.adminPath("/resume")).expect(200);
        sale.buy(node.shopper()).expect(202);
        assertThat(admin.post(sale.adminPath("/end")).text("state")).isEqualTo("ended");

        sale.buy(node.shopper()).expect(ErrorCode.ENDED);
        admin.post(sale.adminPath("/stock"), JsonObject.of("delta", 1)).expect(ErrorCode.ENDED);
        admin.post(sale.adminPath("/end")).expect(200);
        assertThat(unfrozen(terms)).isEqualTo(1008);
    }

    @Test
    void fiftyUnitsAddedUnderLoadSellExactlyFifty() {
        TestSale sale = node.sale(10);
        AtomicInteger wins = new AtomicInteger();
        AtomicInteger attempts = new AtomicInteger();
        AtomicBoolean going = new AtomicBoolean(true);
        List<CompletableFuture<Void>> crowd = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> {
                            while (going.get() && attempts.incrementAndGet() < 200_000) {
                                wins.addAndGet(sale.buy(node.shopper()).status() == 202 ? 1 : 0);
                            }
                        },
                        task -> new Thread(task).start()))
                .limit(4)
                .toList();
        try {
            Eventually.get(wins::get, count -> count >= 5);
            for (int step = 0; step < 5; step++) {
                admin.post(sale.adminPath("/stock"), JsonObject.of("delta", 10)).expect(200);
            }
            Eventually.get(wins::get, count -> count >= 60);
            int soFar = attempts.get();
            Eventually.get(attempts::get, count -> count > soFar + 100);
        } finally {
            going.set(false);
        }
        crowd.forEach(CompletableFuture::join);

        assertThat(wins).hasValue(60);
        assertThat(sale.settledBooks()).isEqualTo(new Audit(60, 0, 0, 60, 0, 0, true, List.of(), true));
    }

    @Test
    void aCopyIsADraftOfTheSameLength() {
        TestSale sale = node.sale(node.terms(7).put("maxQuantity", 3).putNull("paymentWindowSeconds"));

        Sale copy = admin.post(sale.adminPath("/copy"), JsonObject.of("startsAt", "2031-05-01T10:00:00Z"))
                .expect(201)
                .as(Sale.class);

        assertThat(copy)
                .extracting(Sale::state, Sale::stock, Sale::maxQuantity, Sale::paymentWindowSeconds)
                .containsExactly(SaleState.DRAFT, 7, 3, null);
        assertThat(copy.endsAt()).isEqualTo("2031-05-01T11:00:01Z");
        admin.send("DELETE", "/api/admin/sales/" + copy.id(), null).expect(204);
        admin.get("/api/admin/sales/" + copy.id()).expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void eightInTheEveningInShanghaiIsNoonInUtc() {
        // The tests' JVM runs in another zone again: see the root pom.
        TestSale sale = node.sale(node.terms(1)
                .put("zone", "Asia/Shanghai")
                .put("startsAt", "2031-06-18T20:00:00+08:00")
                .put("endsAt", "2031-06-18T13:00:00Z"));
        SaleRow row = node.parts().offers().get(sale.number()).row();
        long noon = Instant.parse("2031-06-18T12:00:00Z").toEpochMilli();

        assertThat(node.anonymous().get("/api/sales/" + sale.id()).text("startsAt"))
                .isEqualTo("2031-06-18T12:00:00Z");
        assertThat(List.of(row.state(noon - 1, 1), row.state(noon, 1)))
                .containsExactly(SaleState.SCHEDULED, SaleState.OPEN);
    }

    @Test
    void aSaleIsReadWithAnETagThatMovesWithItsStock() {
        TestSale sale = node.sale(3);
        String path = "/api/sales/" + sale.id();
        Api reader = node.anonymous()
                .with("If-None-Match", node.anonymous().get(path).header("ETag"));
        reader.get(path).expect(304);

        sale.hold(node.shopper(), 1);

        assertThat(Eventually.get(() -> reader.get(path), answer -> answer.status() == 200)
                        .as(Sale.class)
                        .remaining())
                .isEqualTo(2);
    }

    @Test
    void theListPagesThroughEverySaleOnceAndShowsNoRehearsal() {
        List<String> created = Stream.generate(() -> node.sale(1).id()).limit(3).toList();
        String rehearsal = admin.post("/api/admin/rehearsals", NewRehearsal.of(1, 1))
                .expect(201)
                .text("saleId");

        List<Sale> listed = AdminClient.all(cursor -> node.anonymous()
                .get("/api/sales?limit=2" + (cursor == null ? "" : "&cursor=" + cursor))
                .expect(200)
                .page(Sale.class));

        assertThat(listed)
                .extracting(Sale::id)
                .containsAll(created)
                .doesNotContain(rehearsal)
                .doesNotHaveDuplicates();
        new TestSale(node, rehearsal).buy(node.shopper()).expect(ErrorCode.BAD_PATH);
    }
}
