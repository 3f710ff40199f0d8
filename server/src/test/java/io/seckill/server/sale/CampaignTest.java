package io.seckill.server.sale;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.Order;
import io.seckill.model.order.RejectReason;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CampaignTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final Instant now = Instant.now();

    private JsonObject slot(int secondsFromNow) {
        return node.terms(10)
                .put("maxQuantity", 5)
                .put("startsAt", now.plusSeconds(secondsFromNow).toString())
                .put("endsAt", now.plusSeconds(3600).toString());
    }

    private List<TestSale> create(JsonObject campaign, JsonObject... sales) {
        return admin
                .post("/api/admin/campaigns", campaign.put("name", "Midyear").put("sales", JsonArray.of((Object[])
                        sales)))
                .expect(201)
                .as(Campaign.class)
                .sales()
                .stream()
                .map(sale -> new TestSale(node, sale.id()))
                .toList();
    }

    @Test
    void limitsHoldOverASlotAndOverTheCampaignAndSurviveARebuild() {
        List<TestSale> sales =
                create(JsonObject.of("slotLimit", 3, "campaignLimit", 4), slot(-60), slot(-60), slot(-30));
        Api shopper = node.shopper();
        String first = sales.get(0).hold(shopper, 2).orderId();

        sales.get(1).buy(shopper, 2).expect(ErrorCode.LIMIT_REACHED);
        sales.get(1).hold(shopper, 1);
        node.parts().keeper().rebuild(Ids.CAMPAIGN.parse(sales.get(0).read().campaignId()));
        Eventually.holds(() -> sales.get(2).buy(shopper, 2).expect(ErrorCode.LIMIT_REACHED));
        shopper.post(sales.get(0).orderPath(first) + "/cancel").expect(200);

        sales.get(2).hold(shopper, 3);
        assertThat(sales).extracting(sale -> sale.settledBooks().held()).containsExactly(0, 1, 3);
    }

    @Test
    void theLedgerChecksTheLimitAgain() {
        List<TestSale> sales = create(JsonObject.of("campaignLimit", 1), slot(-60), slot(-30));
        Api shopper = node.shopper();
        sales.get(0).hold(shopper, 1);
        String tallies =
                node.parts().gates().key(Ids.CAMPAIGN.parse(sales.get(0).read().campaignId())) + ":tallies";
        node.redis().call(Command.DEL, tallies).await();

        Order second = sales.get(1)
                .result(shopper, sales.get(1).buy(shopper).expect(202).text("orderId"));

        assertThat(second.reason()).isEqualTo(RejectReason.LIMIT_REACHED);
        assertThat(sales.get(1).settledBooks().available()).isEqualTo(10);
    }

    @Test
    void sizesShareOnePathAndOneLimit() {
        List<TestSale> sizes = create(
                JsonObject.of("kind", "sizes"),
                Stream.of("41", "42", "43")
                        .map(size ->
                                slot(-1).put("option", size).put("stock", 1).put("maxQuantity", 1))
                        .toArray(JsonObject[]::new));
        sizes.get(0).hold(node.shopper(), 1);
        Api shopper = node.shopper();
        String path = sizes.get(0).buyPath(shopper);

        shopper.post(path).expect(ErrorCode.SOLD_OUT);
        shopper.post(path.replace(sizes.get(0).id(), sizes.get(1).id())).expect(202);
        shopper.post(path.replace(sizes.get(0).id(), sizes.get(2).id())).expect(ErrorCode.LIMIT_REACHED);

        assertThat(shopper.get("/api/campaigns/" + sizes.get(0).read().campaignId())
                        .as(Campaign.class)
                        .sales())
                .extracting(Sale::option)
                .containsExactly("41", "42", "43");
    }

    @Test
    void sizesMoveTogetherAndEndTogether() {
        List<TestSale> sizes = create(
                JsonObject.of("kind", "sizes"),
                slot(900).put("option", "S"),
                slot(900).put("option", "M"));

        Sale moved = admin.send(
                        "PATCH",
                        sizes.get(0).adminPath(""),
                        JsonObject.of("startsAt", now.plusSeconds(1200).toString(), "priceMinor", 1))
                .expect(200)
                .as(Sale.class);

        assertThat(sizes.get(1).read())
                .extracting(Sale::startsAt, Sale::priceMinor)
                .containsExactly(moved.startsAt(), 1000L);
        assertThat(admin.post("/api/admin/campaigns/" + moved.campaignId() + "/end")
                        .as(Campaign.class)
                        .sales())
                .extracting(Sale::state)
                .containsOnly(SaleState.ENDED);
    }

    @Test
    void aCampaignWithOneBadSaleIsNotCreatedAtAll() {
        JsonObject good = slot(60).put("option", "S");

        admin.post(
                        "/api/admin/campaigns",
                        JsonObject.of(
                                "name",
                                "Shoes",
                                "kind",
                                "sizes",
                                "sales",
                                JsonArray.of(good, slot(60).put("option", "S"))))
                .expectBadField("sales[1].option");
        admin.post(
                        "/api/admin/campaigns",
                        JsonObject.of(
                                "name",
                                "Shoes",
                                "kind",
                                "sizes",
                                "sales",
                                JsonArray.of(good, slot(61).put("option", "M"))))
                .expectBadField("sales[1].startsAt");

        assertThat(node.database()
                        .<Long>call(sql -> sql.number(
                                "SELECT available FROM products WHERE id = ?",
                                Ids.PRODUCT.parse(good.getString("productId")))))
                .isEqualTo(1010);
    }
}
