package io.seckill.server.sale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.sale.AccessSummary;
import io.seckill.model.sale.Admittance;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.GuestList;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAccess;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SaleAccessTest {
    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();

    private static Answer enter(TestSale sale, Api shopper, String query) {
        return shopper.post("/api/sales/" + sale.id() + "/path" + query, "{}");
    }

    private Answer invite(TestSale sale, String... guests) {
        return admin.send("PUT", sale.adminPath("/guests"), new GuestList(List.of(guests)));
    }

    private List<String> guests(String saleId) {
        return admin.get("/api/admin/sales/" + saleId + "/guests")
                .expect(200)
                .as(GuestList.class)
                .guests();
    }

    private Api account(String column, String contact) {
        long id = Ids.next();
        node.database().update("INSERT INTO shoppers (id, created_at, " + column + ") VALUES (?, 0, ?)", id, contact);
        return node.as(new Caller.Shopper(id, 0, 0));
    }

    @Test
    void aCodeLetsAShopperInHoweverItIsTypedAndIsShownOnlyToStaff() {
        TestSale sale = node.sale(node.terms(5).put("access", JsonObject.of("codes", List.of("Friends-7"))));
        Api shopper = node.shopper();

        enter(sale, shopper, "").expect(ErrorCode.ACCESS_REQUIRED);
        enter(sale, shopper, "?accessCode=Friends").expect(ErrorCode.ACCESS_REQUIRED);
        shopper.get("/api/sales/" + sale.id() + "/captcha").expect(ErrorCode.ACCESS_REQUIRED);
        String typed = "?accessCode=" + URLEncoder.encode(" ｆｒｉｅｎｄｓ-7", UTF_8);
        assertThat(shopper.get("/api/sales/" + sale.id() + "/my-access" + typed)
                        .as(Admittance.class)
                        .admitted())
                .isTrue();
        shopper.post("/api/sales/" + sale.id() + "/buy/"
                        + enter(sale, shopper, typed).expect(200).text("path"))
                .expect(202);

        admin.send("PATCH", sale.adminPath(""), JsonObject.of("access", JsonObject.of("unlisted", true)))
                .expect(200);
        assertThat(node.anonymous().get("/api/sales/" + sale.id()).text())
                .doesNotContain("Friends")
                .contains("\"takesCode\":true");
        assertThat(admin.get(sale.adminPath("/access"))
                        .as(AccessSummary.class)
                        .access()
                        .codes())
                .containsExactly("Friends-7");
        admin.post("/api/admin/sales", node.terms(1).put("access", JsonObject.of("codes", List.of("abc"))))
                .expectBadField("access.codes[0]");
    }

    @Test
    void guestsComeFirstEvenIfTheySignUpLaterAndThenEveryone() {
        String later = Instant.now().plusSeconds(600).toString();
        JsonObject access = JsonObject.of("guestList", true, "publicAt", later);
        TestSale sale = node.sale(node.terms(5).put("access", access));
        Api byId = node.shopper();
        Api stranger = node.shopper();
        enter(sale, byId, "").expect(ErrorCode.ACCESS_REQUIRED);

        invite(sale, "ok@example.com", "nobody").expectBadField("guests[1]");
        invite(sale, " Early@Example.com", "early@example.com", "139 0013 7777", Ids.SHOPPER.format(byId.shopperId()))
                .expect(200);

        Eventually.holds(() -> enter(sale, byId, "").expect(200));
        enter(sale, account("phone", "+8613900137777"), "").expect(200);
        Api byEmail = account("email", "early@example.com");
        enter(sale, byEmail, "").expect(200);
        enter(sale, stranger, "").expect(ErrorCode.ACCESS_REQUIRED);
        node.database().write(sql -> Guests.erase(sql, byEmail.shopperId()));
        assertThat(guests(sale.id())).containsExactly("+8613900137777", Ids.SHOPPER.format(byId.shopperId()));

        admin.send(
                        "PATCH",
                        sale.adminPath(""),
                        JsonObject.of(
                                "access", access.put("publicAt", Instant.now().toString())))
                .expect(200);
        Eventually.holds(() -> enter(sale, stranger, "").expect(200));
    }

    @Test
    void anUnlistedSaleIsFoundOnlyByItsLink() {
        JsonObject hidden = node.terms(1).put("access", JsonObject.of("unlisted", true));
        Campaign campaign = admin.post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Evening", "sales", JsonArray.of(hidden, node.terms(1))))
                .expect(201)
                .as(Campaign.class);
        TestSale unlisted = new TestSale(node, campaign.sales().getFirst().id());
        String listed = campaign.sales().getLast().id();

        unlisted.hold(node.shopper(), 1);

        assertThat(unlisted.read().unlisted()).isTrue();
        for (String list : List.of("/api/sales?limit=1000", "/api/campaigns/" + campaign.id())) {
            assertThat(node.anonymous().get(list).expect(200).text())
                    .contains(listed)
                    .doesNotContain(unlisted.id());
        }
    }

    @Test
    void sizesShareTheirAccessAndACopyKeepsItAtTheNewTime() {
        JsonObject small = node.terms(3);
        JsonObject large = small.copy().put("productId", node.product(9)).put("option", "Large");
        node.database()
                .update(
                        "UPDATE products SET size = 'S', colour = 'Sand' WHERE id = ?",
                        Ids.PRODUCT.parse(small.getString("productId")));
        Campaign shirt = admin.post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Shirt", "kind", "sizes", "sales", JsonArray.of(small, large)))
                .expect(201)
                .as(Campaign.class);
        TestSale first = new TestSale(node, shirt.sales().getFirst().id());
        TestSale second = new TestSale(node, shirt.sales().getLast().id());
        Instant start = first.read().startsAt();

        admin.send(
                        "PATCH",
                        first.adminPath(""),
                        JsonObject.of(
                                "access",
                                new JsonObject(
                                        Json.text(new SaleAccess(false, List.of(), true, start.plusSeconds(600))))))
                .expect(200);
        invite(first, "both@example.com").expect(200);
        Eventually.holds(() -> enter(second, node.shopper(), "").expect(ErrorCode.ACCESS_REQUIRED));
        admin.post(second.adminPath("/end")).expect(200);
        Instant next = start.plus(Duration.ofDays(7));
        Campaign copy = admin.post("/api/admin/campaigns/" + shirt.id() + "/copy", new SaleCopy(next, null))
                .expect(201)
                .as(Campaign.class);

        assertThat(copy.sales()).extracting(Sale::option).containsExactly("S / Sand", "Large");
        assertThat(copy.sales()).allSatisfy(size -> {
            assertThat(size.state()).isEqualTo(SaleState.DRAFT);
            assertThat(size.endsAt()).isEqualTo(first.read().endsAt().plus(Duration.ofDays(7)));
            assertThat(size.publicAt()).isEqualTo(next.plusSeconds(600));
            assertThat(guests(size.id())).containsExactly("both@example.com");
        });
    }
}
